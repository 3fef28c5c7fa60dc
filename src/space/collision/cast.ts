import { NOBODY, type Entity } from '../../ecs/index.ts';
import { mix, type Vec } from '../math/vector.ts';
import type { Solid } from '../terrain/solids.ts';
import type { Block } from '../terrain/terrain.ts';
import type { Body } from './body.ts';
import type { Follower } from './line.ts';
import type { Entry } from './polyhedra.ts';

/** What a ray or a walker ran into: an entity, a solid or, with neither, the side of a room. */
export interface Hit extends Entry {
  readonly point: Vec;
  readonly entity: Entity;
  readonly solid: Solid | undefined;
}

export type BodyTest = (body: Body) => boolean;

/**
 * One ray, and the first thing that it has met so far. Of two at one distance, a room's side comes before a solid, that
 * before a body, and otherwise the lower rank: so the answer never depends on the order of a grid's cell.
 */
export class Cast implements Follower<Block | Body> {
  reach: number;
  private block: Block | undefined = undefined;
  private body: Body | undefined = undefined;

  /** @param first Where it leaves the rooms, if it does. */
  constructor(
    private readonly from: Vec,
    private readonly to: Vec,
    private first: Entry | undefined,
    private readonly stops: BodyTest | undefined,
  ) {
    this.reach = first ? first.fraction : 1;
  }

  /** All blocks must be met before any body. */
  meet(thing: Block | Body): void {
    if ('serial' in thing) {
      const entry = thing.hull && this.stops?.(thing) ? thing.hull.ray(this.from, this.to) : undefined;
      if (entry && this.takes(entry, this.body !== undefined && thing.serial < this.body.serial)) this.body = thing;
    } else {
      const entry = thing.hull.ray(this.from, this.to);
      if (entry && this.takes(entry, this.block !== undefined && thing.rank < this.block.rank)) this.block = thing;
    }
  }

  hit(): Hit | undefined {
    if (!this.first) return undefined;
    const { fraction, normal } = this.first;
    const point = mix(this.from, this.to, fraction);
    const { body, block } = this;
    return { fraction, normal, point, entity: body ? body.entity : NOBODY, solid: body ? undefined : block?.solid };
  }

  private takes(entry: Entry, winsTies: boolean): boolean {
    if (this.first && (entry.fraction > this.reach || (entry.fraction === this.reach && !winsTies))) return false;
    this.first = entry;
    this.reach = entry.fraction;
    return true;
  }
}
