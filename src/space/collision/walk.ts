import { NOBODY } from '../../ecs/index.ts';
import { EPSILON, boxAround, meets, type Box } from '../math/box.ts';
import {
  ZERO,
  add,
  addScaled,
  cross,
  dot,
  flatDistance,
  flatten,
  length,
  mix,
  normalise,
  raise,
  scale,
  vec,
  type Vec,
} from '../math/vector.ts';
import type { BodyTest, Hit, Space } from '../space.ts';
import type { Obstacle } from '../terrain/terrain.ts';
import { COST } from '../work/work-meter.ts';
import type { Stature } from './bevels.ts';

export interface Build extends Stature {
  /** The highest edge that is climbed without a jump, in metres. */
  readonly step: number;
}

/** The least upward part of a surface's normal that can be stood on: slopes up to 50°. */
export const WALKABLE = 0.64;

/** Ways out that are tried × obstacles near. Without a bound, the cost in a heap grows with the square of the heap. */
const MAX_ESCAPE_SWEEPS = 8192;

export interface Stride {
  readonly feet: Vec;
  readonly velocity: Vec;
  readonly ground: Hit | undefined;
}

/** Moves an upright cylinder among whatever is near it now. Make one for each move. */
export class Mover {
  private readonly obstacles: readonly Obstacle[];

  /** @param range How far from `near` the feet may get, in metres. */
  constructor(
    private readonly space: Space,
    private readonly build: Build,
    near: Vec,
    range: number,
    stops: BodyTest,
  ) {
    const reach = range + build.radius;
    const half = vec(reach, range + build.step + build.height / 2, reach);
    this.obstacles = space.obstacles(boxAround(raise(near, build.height / 2), half), stops);
  }

  sweep(from: Vec, to: Vec): Hit | undefined {
    let first: Hit | undefined;
    this.space.budget.charge(COST.sweep * this.obstacles.length);
    const swept = this.roomTaken(from, to);
    for (const { hull, entity, solid } of this.obstacles) {
      const entry = meets(hull.bounds, swept) ? hull.bevels.sweep(this.build, from, to) : undefined;
      if (!entry) continue;
      // On a tie a body wins: someone who stands on both a lift and the floor beside it rides the lift.
      const lead = first ? first.fraction - entry.fraction : 1;
      if (lead > EPSILON || (lead > -EPSILON && entity !== NOBODY && first?.entity === NOBODY)) {
        first = { fraction: entry.fraction, normal: entry.normal, point: mix(from, to, entry.fraction), entity, solid };
      }
    }
    return first;
  }

  fits(feet: Vec): boolean {
    const taken = this.roomTaken(feet, feet);
    return this.obstacles.every(({ hull }) => !meets(hull.bounds, taken) || !hull.bevels.traps(this.build, feet));
  }

  /** The nearest free place for someone whom a thing has moved into; none within `furthest` metres. */
  escape(feet: Vec, furthest: number): Vec | undefined {
    if (this.fits(feet)) return feet;
    const ways = this.obstacles.flatMap(({ hull }) => hull.bevels.exits(this.build, feet));
    const nearest = ways.filter((way) => length(way) <= furthest).toSorted((a, b) => dot(a, a) - dot(b, b));
    for (const way of nearest.slice(0, Math.ceil(MAX_ESCAPE_SWEEPS / this.obstacles.length))) {
      const moved = this.slide(feet, way, 1).feet;
      if (this.fits(moved)) return moved;
    }
    return undefined;
  }

  /** One move: along walls, up steps, and down again to the ground for someone who is walking on it. */
  stride(feet: Vec, velocity: Vec, seconds: number, grounded: boolean): Stride {
    const { step } = this.build;
    let moved = this.slide(feet, velocity, seconds);
    const intended = length(flatten(velocity)) * seconds;
    // In the air, a foot still finds a low edge, so a jump as high as a crate gets onto it.
    const raised = raise(feet, (grounded ? step : step / 2) + EPSILON);
    if (flatDistance(feet, moved.feet) < intended - EPSILON) {
      const lifted = this.sweep(feet, raised)?.point ?? raised;
      const over = this.slide(lifted, flatten(velocity), seconds);
      const landing = this.groundBelow(over.feet, lifted.y - feet.y + 2 * EPSILON);
      const gains = landing && (grounded || landing.point.y > moved.feet.y);
      if (gains && flatDistance(feet, over.feet) > flatDistance(feet, moved.feet) + EPSILON) {
        moved = { feet: landing.point, velocity: over.velocity };
      }
    }
    // A fall that a slope has turned upwards is not a rise, and nor is a jump that has found a step.
    const rising = !grounded && velocity.y > 0 && moved.velocity.y > 0;
    const ground = rising ? undefined : this.groundBelow(moved.feet, grounded ? step : 0.01);
    if (!ground) return { ...moved, velocity: grounded ? flatten(moved.velocity) : moved.velocity, ground };
    return { feet: ground.point, velocity: flatten(moved.velocity), ground };
  }

  groundBelow(feet: Vec, depth: number): Hit | undefined {
    const hit = this.sweep(feet, raise(feet, -depth - 4 * EPSILON));
    return hit && hit.normal.y >= WALKABLE ? hit : undefined;
  }

  private roomTaken(from: Vec, to: Vec): Box {
    const { radius, height } = this.build;
    return {
      min: vec(Math.min(from.x, to.x) - radius, Math.min(from.y, to.y), Math.min(from.z, to.z) - radius),
      max: vec(Math.max(from.x, to.x) + radius, Math.max(from.y, to.y) + height, Math.max(from.z, to.z) + radius),
    };
  }

  /** A move that only goes along what it meets. */
  slide(start: Vec, wanted: Vec, seconds: number): { feet: Vec; velocity: Vec } {
    const touched: Vec[] = [];
    let feet = start;
    let velocity = wanted;
    let left = seconds;
    while (touched.length < 4 && dot(velocity, velocity) > 0) {
      const goal = addScaled(feet, velocity, left);
      const hit = this.sweep(feet, goal);
      feet = hit?.point ?? goal;
      if (!hit) break;
      left *= 1 - hit.fraction;
      // To someone who is not falling, a slope too steep to stand on is a wall.
      const steep = hit.normal.y > 0 && hit.normal.y < WALKABLE && velocity.y >= 0;
      touched.push(steep ? normalise(flatten(hit.normal)) : hit.normal);
      velocity = deflect(velocity, touched);
    }
    return { feet, velocity };
  }
}

/** The part of a velocity that presses on none of the surfaces, of which the last is new. */
function deflect(velocity: Vec, normals: readonly Vec[]): Vec {
  const newest = normals[normals.length - 1];
  const pressesOn = (way: Vec): Vec | undefined => normals.find((normal) => dot(way, normal) < -EPSILON);
  const along = add(velocity, scale(newest, -dot(velocity, newest)));
  const other = pressesOn(along);
  if (!other) return along;
  const crease = normalise(cross(newest, other));
  const alongBoth = scale(crease, dot(velocity, crease));
  return pressesOn(alongBoth) ? ZERO : alongBoth;
}
