import type { Entity, ValuesOf } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { expandBox } from '../../space/math/box.ts';
import { raise, type Vec } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { Offset, place, positionOf } from '../../space/placement.ts';
import { StandsOn, Walker } from '../core/character.ts';
import { moverFor } from '../locomotion/walker-collision.ts';

/** Metres that a swinging door may press into a prop, which the solver then pushes away. */
const MAX_OVERLAP = 0.03;
/** The most metres that a person is pushed in one tick. */
const MAX_PUSH = 0.12;

export type Displacement = ValuesOf<typeof Offset.specs>;

/**
 * Moves a door or a lift with its riders, and pushes people aside. If that would crush anything, nothing moves and it
 * returns false.
 */
export function displaceMover(stage: Stage, mover: Entity, offset: Displacement): boolean {
  const { world, space } = stage;
  const before = space.bodies.of(mover);
  const previous = world.read(mover, Offset);
  const rise = offset.y - previous.y;
  const riders = before?.solid && rise > 0 ? ridersOn(stage, before) : [];
  const moved = new Map<Entity, Vec>(riders.map((rider) => [rider, positionOf(world, rider)]));
  world.add(mover, Offset, offset);
  for (const [rider, at] of moved) place(world, rider, raise(at, rise));

  const after = space.bodies.of(mover);
  if (!after?.hull || !after.solid) return true;
  const { hull } = after;
  const makesWay = (entity: Entity): boolean => {
    const other = space.bodies.of(entity);
    if (!other?.hull || entity === mover) return true;
    if (world.has(entity, Walker)) {
      const feet = positionOf(world, entity);
      const free = other.solid ? moverFor(space, entity, MAX_PUSH).depenetrate(feet, MAX_PUSH) : feet;
      if (!free) return false;
      if (!moved.has(entity)) moved.set(entity, feet);
      place(world, entity, free);
      return true;
    }
    if (!world.has(entity, Physics)) return true;
    const load = other.hull;
    if (riders.includes(entity))
      return space.terrain.blocksWithin(load.bounds).every((block) => block.hull.overlap(load) < MAX_OVERLAP);
    const depth = hull.overlap(load);
    return depth <= (rise < 0 ? 0 : MAX_OVERLAP) || depth <= (before?.hull?.overlap(load) ?? 0);
  };
  const near = space.bodies.within(expandBox(after.bounds, MAX_PUSH)).map(({ entity }) => entity);
  if ([...new Set([...riders, ...near])].every(makesWay)) return true;
  world.add(mover, Offset, previous);
  for (const [entity, at] of moved) place(world, entity, at);
  return false;
}

/** The people and props that stand on a body, and those that stand on them in turn. */
function ridersOn({ world, space }: Stage, platform: Body): Entity[] {
  const standing = world.links(StandsOn);
  const stack = new Set([platform]);
  for (const { entity, hull, bounds } of stack) {
    const people = standing.to(entity).flatMap((link) => space.bodies.of(standing.source(link)) ?? []);
    const props = space.bodies
      .within(expandBox(bounds, MAX_OVERLAP))
      .filter((body) => world.has(body.entity, Physics) && body.bounds.min.y > bounds.max.y - 2 * MAX_OVERLAP)
      .filter((body) => body.hull && hull && hull.overlap(body.hull) > -MAX_OVERLAP);
    for (const rider of [...people, ...props]) stack.add(rider);
  }
  return [...stack].slice(1).map(({ entity }) => entity);
}
