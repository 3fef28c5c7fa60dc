import { NOBODY, type Entity } from '../../ecs/index.ts';
import { mix, type Vec } from '../math/vector.ts';
import type { HeightField } from '../terrain/height-field.ts';
import type { Solid } from '../terrain/solids.ts';
import type { TerrainBlock } from '../terrain/terrain.ts';
import { rayOnBody, type Body } from './body.ts';
import type { RayIntersection } from './polyhedra.ts';
import type { RayVisitor } from './ray-visitor.ts';

/** What a ray or a walker hit: an entity, a solid or, if neither is set, the side of a room. */
export interface Hit extends RayIntersection {
  readonly point: Vec;
  readonly entity: Entity;
  readonly solid: Solid | undefined;
}

export type BodyTest = (body: Body) => boolean;

/**
 * Finds the nearest hit of one ray. In a tie, a room's side beats a solid, a solid beats a body, and otherwise the
 * lower rank wins, so the result never depends on the order within a grid cell.
 */
export class RayCast implements RayVisitor<TerrainBlock | Body> {
  maxFraction: number;
  private block: TerrainBlock | undefined = undefined;
  private ground: Solid | undefined = undefined;
  private body: Body | undefined = undefined;

  /** @param first Where the ray leaves the rooms, if it does. */
  constructor(
    private readonly from: Vec,
    private readonly to: Vec,
    private first: RayIntersection | undefined,
    private readonly stops: BodyTest | undefined,
  ) {
    this.maxFraction = first ? first.fraction : 1;
  }

  /** Tests one candidate. All terrain blocks must be visited before any body. */
  visit(target: TerrainBlock | Body): void {
    if ('serial' in target) {
      const entry = target.hull && this.stops?.(target) ? rayOnBody(target, this.from, this.to) : undefined;
      if (entry && this.acceptIfNearer(entry, this.body !== undefined && target.serial < this.body.serial))
        this.body = target;
    } else {
      const entry = target.hull.ray(this.from, this.to);
      if (entry && this.acceptIfNearer(entry, this.block !== undefined && target.rank < this.block.rank))
        this.block = target;
    }
  }

  /** Tests a height field. Fields come after all blocks, and before any body. */
  visitGround(field: HeightField): void {
    const entry = field.ray(this.from, this.to);
    if (entry && this.acceptIfNearer(entry, false)) this.ground = field.solid;
  }

  hit(): Hit | undefined {
    if (!this.first) return undefined;
    const { fraction, normal } = this.first;
    const point = mix(this.from, this.to, fraction);
    const { body, block, ground } = this;
    return {
      fraction,
      normal,
      point,
      entity: body ? body.entity : NOBODY,
      solid: body ? undefined : (ground ?? block?.solid),
    };
  }

  private acceptIfNearer(entry: RayIntersection, winsTies: boolean): boolean {
    if (this.first && (entry.fraction > this.maxFraction || (entry.fraction === this.maxFraction && !winsTies)))
      return false;
    this.first = entry;
    this.maxFraction = entry.fraction;
    return true;
  }
}
