import { NOBODY } from '../../ecs/index.ts';
import { EPSILON, boxAround, intersects, type Box } from '../math/box.ts';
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
import type { UprightCylinder } from './bevels.ts';

/** The dimensions that decide where a walker fits and what it can climb. */
export interface WalkerSize extends UprightCylinder {
  /** The highest edge that is climbed without a jump, in metres. */
  readonly step: number;
}

/** The smallest y component of a surface's normal on which a walker can stand. It allows slopes up to 50°. */
export const MIN_WALKABLE_NORMAL_Y = 0.64;

/** A limit on escape directions tried × nearby obstacles. Without it, the cost inside a pile of props is quadratic. */
const MAX_ESCAPE_SWEEPS = 8192;

export interface MoveResult {
  readonly feet: Vec;
  readonly velocity: Vec;
  readonly ground: Hit | undefined;
}

/**
 * A kinematic character controller (collide and slide) for an upright cylinder. It gathers the nearby obstacles when it
 * is constructed, so create one for each move.
 */
export class CharacterController {
  private readonly obstacles: readonly Obstacle[];

  /** @param range How far from `near` the feet may get, in metres. */
  constructor(
    private readonly space: Space,
    private readonly size: WalkerSize,
    near: Vec,
    range: number,
    stops: BodyTest,
  ) {
    const reach = range + size.radius;
    const half = vec(reach, range + size.step + size.height / 2, reach);
    this.obstacles = space.obstacles(boxAround(raise(near, size.height / 2), half), stops);
  }

  sweep(from: Vec, to: Vec): Hit | undefined {
    let first: Hit | undefined;
    this.space.budget.charge(COST.sweep * this.obstacles.length);
    const swept = this.sweptBounds(from, to);
    for (const { hull, entity, solid } of this.obstacles) {
      const entry = intersects(hull.bounds, swept) ? hull.bevels.sweep(this.size, from, to) : undefined;
      if (!entry) continue;
      // In a tie a body wins, so a walker who stands on both a lift and the floor beside it rides the lift.
      const lead = first ? first.fraction - entry.fraction : 1;
      if (lead > EPSILON || (lead > -EPSILON && entity !== NOBODY && first?.entity === NOBODY)) {
        first = { fraction: entry.fraction, normal: entry.normal, point: mix(from, to, entry.fraction), entity, solid };
      }
    }
    return first;
  }

  fits(feet: Vec): boolean {
    const taken = this.sweptBounds(feet, feet);
    return this.obstacles.every(
      ({ hull }) => !intersects(hull.bounds, taken) || !hull.bevels.penetrates(this.size, feet),
    );
  }

  /**
   * The nearest free position for a walker that something has moved into, or `undefined` if none is within
   * `maxDistance`.
   */
  depenetrate(feet: Vec, maxDistance: number): Vec | undefined {
    if (this.fits(feet)) return feet;
    const escapes = this.obstacles.flatMap(({ hull }) => hull.bevels.escapeVectors(this.size, feet));
    const nearest = escapes
      .filter((direction) => length(direction) <= maxDistance)
      .toSorted((a, b) => dot(a, a) - dot(b, b));
    for (const direction of nearest.slice(0, Math.ceil(MAX_ESCAPE_SWEEPS / this.obstacles.length))) {
      const moved = this.slide(feet, direction, 1).feet;
      if (this.fits(moved)) return moved;
    }
    return this.liftOutOfGround(feet);
  }

  /** Ground is many hulls, and leaving one may not leave the rest. The way out of all of them is straight up. */
  private liftOutOfGround(feet: Vec): Vec | undefined {
    let top = feet.y;
    for (const { hull } of this.obstacles) {
      if (hull.form.isSeamless && hull.bevels.penetrates(this.size, feet))
        top = Math.max(top, hull.bevels.span(this.size, feet.x, feet.z)?.top ?? top);
    }
    const lifted = raise(feet, top - feet.y);
    return this.fits(lifted) && this.space.terrain.rooms.at(lifted) ? lifted : undefined;
  }

  /** Moves the walker: it slides along walls, climbs steps and, if grounded, snaps back down to the ground. */
  move(feet: Vec, velocity: Vec, seconds: number, grounded: boolean): MoveResult {
    const { step } = this.size;
    let moved = this.slide(feet, velocity, seconds);
    const intended = length(flatten(velocity)) * seconds;
    // An airborne walker can still climb half a step, so a jump as high as a crate lands on it.
    const raised = raise(feet, (grounded ? step : step / 2) + EPSILON);
    if (flatDistance(feet, moved.feet) < intended - EPSILON) {
      const lifted = this.sweep(feet, raised)?.point ?? raised;
      const over = this.slide(lifted, flatten(velocity), seconds);
      const landing = this.landingBelow(over.feet, lifted.y - feet.y + 2 * EPSILON, grounded);
      const gains = landing && (grounded || landing.point.y > moved.feet.y);
      if (gains && flatDistance(feet, over.feet) > flatDistance(feet, moved.feet) + EPSILON) {
        moved = { feet: landing.point, velocity: over.velocity };
      }
    }
    // The walker is not rising if a slope has deflected a fall upwards, or if a jump has landed on a step.
    const rising = !grounded && velocity.y > 0 && moved.velocity.y > 0;
    const ground = rising ? undefined : this.groundBelow(moved.feet, grounded ? step : 0.01);
    if (!ground) return { ...moved, velocity: grounded ? flatten(moved.velocity) : moved.velocity, ground };
    return { feet: ground.point, velocity: flatten(moved.velocity), ground };
  }

  groundBelow(feet: Vec, depth: number): Hit | undefined {
    const hit = this.sweep(feet, raise(feet, -depth - 4 * EPSILON));
    return hit && hit.normal.y >= MIN_WALKABLE_NORMAL_Y ? hit : undefined;
  }

  /** Where a step comes down. Over a crest of ground, that may be lower than where it began. */
  private landingBelow(feet: Vec, depth: number, grounded: boolean): Hit | undefined {
    const landing = this.groundBelow(feet, depth);
    if (landing || !grounded || !this.obstacles.some(({ hull }) => hull.form.isSeamless)) return landing;
    return this.groundBelow(feet, depth + this.size.step);
  }

  private sweptBounds(from: Vec, to: Vec): Box {
    const { radius, height } = this.size;
    return {
      min: vec(Math.min(from.x, to.x) - radius, Math.min(from.y, to.y), Math.min(from.z, to.z) - radius),
      max: vec(Math.max(from.x, to.x) + radius, Math.max(from.y, to.y) + height, Math.max(from.z, to.z) + radius),
    };
  }

  /** Moves and slides along whatever is hit, without climbing steps or snapping to the ground. */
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
      // Unless the walker is falling, a slope that is too steep to stand on acts as a vertical wall.
      const steep = hit.normal.y > 0 && hit.normal.y < MIN_WALKABLE_NORMAL_Y && velocity.y >= 0;
      touched.push(steep ? normalise(flatten(hit.normal)) : hit.normal);
      velocity = clipVelocity(velocity, touched);
    }
    return { feet, velocity };
  }
}

/** Removes the part of a velocity that points into any of the touched surfaces. The last normal is the newest. */
function clipVelocity(velocity: Vec, normals: readonly Vec[]): Vec {
  const newest = normals[normals.length - 1];
  const pressesOn = (direction: Vec): Vec | undefined => normals.find((normal) => dot(direction, normal) < -EPSILON);
  const along = add(velocity, scale(newest, -dot(velocity, newest)));
  const other = pressesOn(along);
  if (!other) return along;
  const crease = normalise(cross(newest, other));
  const alongBoth = scale(crease, dot(velocity, crease));
  return pressesOn(alongBoth) ? ZERO : alongBoth;
}
