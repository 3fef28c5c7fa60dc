import { NOBODY, type Entity, type World } from '../ecs/index.ts';
import { Bodies } from './bodies.ts';
import type { Body } from './body.ts';
import type { Box } from './box.ts';
import type { Hull } from './hull.ts';
import type { Entry } from './polyhedra.ts';
import type { Room } from './rooms.ts';
import type { Solid } from './solids.ts';
import type { Terrain } from './terrain.ts';
import { mix, type Vec } from './vector.ts';

/** What a ray or a walker ran into: an entity, a solid or, with neither, the side of a room. */
export interface Hit extends Entry {
  readonly point: Vec;
  readonly entity: Entity;
  readonly solid: Solid | undefined;
}

export interface Obstacle {
  readonly hull: Hull;
  readonly entity: Entity;
  readonly solid: Solid | undefined;
}

export type BodyTest = (body: Body) => boolean;

/** Ties go to the lowest rank, so the answer never depends on the order of a grid's cell. */
const beats = (entry: Entry, rank: number, best: Entry | undefined, bestRank: number): boolean =>
  !best || entry.fraction < best.fraction || (entry.fraction === best.fraction && rank < bestRank);

/** The terrain and the bodies in it, and the questions that need both. */
export class Space {
  readonly bodies: Bodies;

  constructor(
    readonly world: World,
    readonly terrain: Terrain,
  ) {
    this.bodies = new Bodies(world);
  }

  /** The first thing on a straight line: the terrain, or a body that passes the test. */
  ray(from: Vec, to: Vec, stops?: BodyTest): Hit | undefined {
    let first: Entry | undefined = this.terrain.rooms.exit(from, to);
    let entity = NOBODY;
    let solid: Solid | undefined;
    let rank = -1;
    const end = first ? mix(from, to, first.fraction) : to;
    for (const piece of this.terrain.piecesAlong(from, end)) {
      const entry = piece.hull.ray(from, to);
      if (!entry || !beats(entry, piece.rank, first, rank)) continue;
      first = entry;
      solid = piece.solid;
      rank = piece.rank;
    }
    if (stops) {
      rank = -1;
      for (const body of this.bodies.along(from, solid && first ? mix(from, to, first.fraction) : end)) {
        const entry = body.hull && stops(body) ? body.hull.ray(from, to) : undefined;
        if (!entry || !beats(entry, body.serial, first, rank)) continue;
        first = entry;
        entity = body.entity;
        solid = undefined;
        rank = body.serial;
      }
    }
    if (!first) return undefined;
    return { fraction: first.fraction, normal: first.normal, point: mix(from, to, first.fraction), entity, solid };
  }

  /** The terrain near a box, and the solid bodies there that pass the test, in a fixed order. */
  obstacles(box: Box, stops: BodyTest): Obstacle[] {
    const found = this.terrain.blocksWithin(box).map(({ hull, solid }): Obstacle => ({ hull, solid, entity: NOBODY }));
    for (const body of this.bodies.within(box)) {
      if (body.hull && body.solid && stops(body))
        found.push({ hull: body.hull, entity: body.entity, solid: undefined });
    }
    return found;
  }

  /** The smallest room that holds the entity's position (F1). A prop may rest a hair below the floor. */
  roomOf(entity: Entity): Room | undefined {
    const body = this.bodies.of(entity);
    return body && (this.terrain.rooms.at(body.origin) ?? this.terrain.rooms.at(body.middle));
  }

  /** The material that was hit, if it was terrain. */
  materialAt({ point, normal, entity, solid }: Hit): string | undefined {
    if (entity !== NOBODY || solid) return solid?.material;
    const room = this.terrain.rooms.at(point);
    return normal.y > 0.5 ? room?.floor : normal.y < -0.5 ? room?.ceiling : room?.walls;
  }
}
