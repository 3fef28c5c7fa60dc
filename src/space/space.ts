import { NOBODY, type Entity, type ReadonlyWorld } from '../ecs/index.ts';
import { Bodies } from './collision/bodies.ts';
import { hullsOfBody, rayOnBody, type ModelHulls } from './collision/body.ts';
import { RayCast, type BodyTest, type Hit } from './collision/ray-cast.ts';
import { Fields } from './fields/fields.ts';
import type { Flammability, TerrainProbe } from './fields/surface-grid.ts';
import { expandBox, intersects, type Box } from './math/box.ts';
import { addScaled, type Vec } from './math/vector.ts';
import { MAX_WALL_THICKNESS, envelopeOf, isBuilding } from './terrain/buildings.ts';
import { extrusionContains, type Room } from './terrain/room.ts';
import type { Obstacle, Terrain } from './terrain/terrain.ts';
import { WorkBudget } from './work/work-budget.ts';
import { COST } from './work/work-meter.ts';

export type { BodyTest, Hit };

function probeOf(space: Space, materials: ReadonlyMap<string, Flammability>): TerrainProbe {
  const { terrain, budget } = space;
  const flammabilityOf = (material = ''): Flammability | undefined =>
    materials.get(material)?.fuel ? materials.get(material) : undefined;
  /** The top of a sky room and the walls of open country collide, but nothing is there. */
  const isImaginary = ({ point, normal, solid }: Hit): boolean => {
    const room = solid ? undefined : terrain.rooms.at(point);
    if (!room || terrain.structureMaterialAt(point, normal)) return false;
    return terrain.rooms.isOpenSkyAt(point, room) || (!!room.open && normal.y < 0.5);
  };
  /** A building is carved out of its sky room, whose own walls may be of another material. */
  const outerWallAt = ({ point, normal, solid }: Hit): string | undefined => {
    if (solid || Math.abs(normal.y) > 0.5 || !terrain.rooms.at(point)?.sky) return undefined;
    const inside = addScaled(point, normal, -0.01);
    return terrain.rooms
      .intersecting(expandBox({ min: point, max: point }, MAX_WALL_THICKNESS))
      .filter(isBuilding)
      .find((building) => extrusionContains(envelopeOf(building), inside))?.exterior.material;
  };
  return {
    ray: (from, to) => budget.unmetered(() => space.ray(from, to)),
    flammabilityAt(hit) {
      const flammability = flammabilityOf(outerWallAt(hit) ?? space.materialAt(hit));
      return flammability && !isImaginary(hit) ? flammability : undefined;
    },
    hasFlammableSolid: (box) =>
      budget.unmetered(() => terrain.solidPieces.within(box)).some(({ solid }) => flammabilityOf(solid?.material)),
  };
}

/** Spatial queries, such as ray casts, against the static terrain and the entities' bodies together. */
export class Space {
  readonly bodies: Bodies;
  readonly budget: WorkBudget;
  readonly fields: Fields;

  constructor(
    readonly world: ReadonlyWorld,
    readonly terrain: Terrain,
    modelHullsOf: ModelHulls = () => [],
    materials: ReadonlyMap<string, Flammability> = new Map(),
  ) {
    this.budget = new WorkBudget(terrain.meter);
    this.bodies = new Bodies(world, this.budget.meter, modelHullsOf);
    this.fields = new Fields(world, terrain, this.bodies, this.budget, probeOf(this, materials));
  }

  /** Casts a ray, and returns the first hit on the terrain or on a body that passes `stops`. */
  ray(from: Vec, to: Vec, stops?: BodyTest): Hit | undefined {
    this.budget.charge(COST.ray);
    const cast = new RayCast(from, to, this.terrain.rooms.exit(from, to), stops);
    this.terrain.solidPieces.traverse(from, to, cast);
    for (const field of this.terrain.groundsAlong(from, to)) cast.visitGround(field);
    if (stops) this.bodies.all.traverse(from, to, cast);
    return cast.hit();
  }

  /** Tests line of sight: whether `ray` would hit nothing. It is faster, because any hit ends the search. */
  isClear(from: Vec, to: Vec, stops?: BodyTest): boolean {
    this.budget.charge(COST.ray);
    if (this.terrain.rooms.exit(from, to) || this.terrain.hasSolidOn(from, to)) return false;
    return (
      !stops || !this.bodies.all.along(from, to).some((body) => body.hull && stops(body) && rayOnBody(body, from, to))
    );
  }

  /** The terrain near a box, and the solid bodies there that pass the test, in a fixed order. */
  obstacles(box: Box, stops: BodyTest): Obstacle[] {
    const found = this.terrain.blocksWithin(box);
    for (const body of this.bodies.within(box)) {
      if (!body.solid || !stops(body)) continue;
      for (const hull of hullsOfBody(body))
        if (intersects(hull.bounds, box))
          found.push({ hull, solid: undefined, entity: body.entity, rank: body.serial });
    }
    this.budget.charge(COST.obstacle * found.length);
    return found;
  }

  /**
   * The smallest room that contains the entity (F1). Its centre is the fallback, as a prop may rest just below the
   * floor.
   */
  roomOf(entity: Entity): Room | undefined {
    const body = this.bodies.of(entity);
    return body && (this.terrain.rooms.at(body.origin) ?? this.terrain.rooms.at(body.middle));
  }

  /** The material that was hit, if it was terrain. */
  materialAt({ point, normal, entity, solid }: Hit): string | undefined {
    if (entity !== NOBODY || solid) return solid?.material;
    const room = this.terrain.rooms.at(point);
    const isOnFloor = normal.y > 0.5 && room && point.y < room.bounds.min.y + 0.05;
    const built = isOnFloor ? undefined : this.terrain.structureMaterialAt(point, normal);
    return built ?? (normal.y > 0.5 ? room?.floor : normal.y < -0.5 ? room?.ceiling : room?.walls);
  }
}
