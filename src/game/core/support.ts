// What holds a thing up. The links are kept by the `support` feature, and followed by all that moves a body.
import { defineFlavor, defineProperty, type Entity, type ReadonlyWorld, type World } from '../../ecs/index.ts';
import type { Body } from '../../space/collision/body.ts';
import { RigidMotion } from '../../space/math/rigid-motion.ts';
import { Suspends } from '../../space/physics/properties.ts';
import { Position, place, positionOf, rotationOf } from '../../space/placement.ts';
import type { Space } from '../../space/space.ts';

export const Loose = defineProperty({
  name: 'Loose',
  help: 'Makes the entity fall when what it rests on is destroyed, tipped or taken away. One that never rested on an entity stays where it was put.',
  fields: {},
});

export const RestsOn = defineFlavor({
  name: 'RestsOn',
  help: 'From a thing that is neither a prop nor a character to the entity that bears it. There is no link on terrain.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const Mounts = defineFlavor({
  name: 'Mounts',
  help: "From a mover or a prop to each thing that is fixed to it, such as a boat's lantern.",
  cardinality: 'one-to-many',
  fields: {},
});

/** The things that rest on a bearer, are mounted on it or hang from it. */
export function thingsBorneBy(world: ReadonlyWorld, bearer: Entity): Entity[] {
  const resting = world.links(RestsOn);
  return [
    ...resting.to(bearer).map((link) => resting.source(link)),
    ...world.links(Mounts).targets(bearer),
    ...world.links(Suspends).targets(bearer),
  ];
}

export function bearsAnything(world: ReadonlyWorld, bearer: Entity): boolean {
  return Boolean(
    world.links(RestsOn).firstTo(bearer) ||
    world.links(Mounts).firstFrom(bearer) ||
    world.links(Suspends).firstFrom(bearer),
  );
}

/** Whether only its weight holds the thing to its bearer. */
export function liesLoose(world: ReadonlyWorld, thing: Entity): boolean {
  return world.has(thing, Loose) && !world.links(Mounts).firstTo(thing);
}

/** Moves one thing with its bearer. A loose thing stays upright, because nothing would right it after a fall. */
export function moveWithBearer(world: World, thing: Entity, motion: RigidMotion): void {
  const rotation = rotationOf(world, thing);
  const turned = liesLoose(world, thing) ? motion.rotateUpright(rotation) : motion.rotate(rotation);
  place(world, thing, motion.move(positionOf(world, thing)), turned === rotation ? undefined : turned);
}

/** Moves all that a body bears, and all that those bear, by as much as the body has moved since it was `before`. */
export function bringLoadAlong(world: World, { bodies }: Space, before: Body): void {
  const after = bodies.of(before.entity);
  if (!after || after === before) return;
  const motion = new RigidMotion(before, after);
  const load = new Set([before.entity]);
  for (const bearer of load) {
    if (bearer !== before.entity) moveWithBearer(world, bearer, motion);
    for (const thing of thingsBorneBy(world, bearer)) if (world.has(thing, Position)) load.add(thing);
  }
}
