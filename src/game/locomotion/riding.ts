// A walker on moving ground. Its `Gait` is relative to that ground, also during a jump from it.
import { defineFlavor, field, type Entity, type ReadonlyWorld, type World } from '../../ecs/index.ts';
import type { RigidMotion } from '../../space/math/rigid-motion.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { ZERO, addScaled, type Vec } from '../../space/math/vector.ts';
import { Rotation, positionOnLink, rotationOf, vectorOf } from '../../space/placement.ts';
import { Gait, Head, StandsOn, Walker } from '../core/character.ts';
import type { Game } from '../core/game.ts';
import { Clings, Mantle } from './properties.ts';

const speed = { unit: 'm/s' };

export const Rides = defineFlavor({
  name: 'Rides',
  help: 'From a character to the moving entity that carried it in this tick, or that it has jumped or fallen off.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {
    x: field.number(0, 'How fast the character is carried east.', speed),
    y: field.number(0, 'Up.', speed),
    z: field.number(0, 'South.', speed),
    yaw: field.number(0, 'How fast it is turned.', { unit: '°/s' }),
  },
});

/** The velocity that a walker has from the ground that it rides. */
export function rideVelocityOf(world: ReadonlyWorld, walker: Entity): Vec {
  const rides = world.links(Rides);
  const link = rides.firstFrom(walker);
  return link ? positionOnLink(rides, link, Rides) : ZERO;
}

/** The degrees by which a walker's ground has turned it in this tick. */
export function rideTurnOf(world: ReadonlyWorld, walker: Entity): number {
  const rides = world.links(Rides);
  const link = rides.firstFrom(walker);
  return link ? rides.get(link, Rides.yaw) * TICK : 0;
}

function isHolding(world: ReadonlyWorld, walker: Entity): boolean {
  const clings = world.links(Clings);
  const link = clings.firstFrom(walker);
  return Boolean(link) && clings.get(link, Clings.holding);
}

/** The walkers that stand on an entity, mantle onto it or climb it. */
export function walkersOn(world: ReadonlyWorld, bearer: Entity): Entity[] {
  const [standing, clings] = [world.links(StandsOn), world.links(Clings)];
  const climbers = clings.to(bearer).map((link) => clings.source(link));
  return [
    ...standing.to(bearer).map((link) => standing.source(link)),
    ...climbers.filter((walker) => isHolding(world, walker)),
  ];
}

/** Completes a ride once the walker's feet have been moved by `shift`: turns the walker, and records the velocity. */
export function recordRide(world: World, walker: Entity, bearer: Entity, motion: RigidMotion, shift: Vec): void {
  if (motion.yaw !== 0) {
    world.add(walker, Rotation, motion.rotateUpright(rotationOf(world, walker)));
    world.set(walker, Head.yaw, wrapAngle(world.get(walker, Head.yaw) + motion.yaw));
  }
  if (world.has(walker, Mantle)) world.add(walker, Mantle, motion.move(vectorOf(world, walker, Mantle)));
  // One mover can carry a walker more than once in a tick, as when it both travels and spins.
  const { x, y, z } = addScaled(rideVelocityOf(world, walker), shift, 1 / TICK);
  world.links(Rides).add(walker, bearer, { x, y, z, yaw: (rideTurnOf(world, walker) + motion.yaw) / TICK });
}

/** Forgets the last tick's rides, before the movers run. A walker in the air keeps the velocity that it left with. */
export function resetRides({ world }: Game): void {
  const rides = world.links(Rides);
  for (const link of rides.all()) {
    const walker = rides.source(link);
    const isHeld = world.has(walker, Mantle) || isHolding(world, walker);
    if (isHeld || world.get(walker, Gait.grounded) || world.get(walker, Gait.swimming)) rides.remove(link);
    else rides.set(link, Rides.yaw, 0);
  }
}

/** Detaches a walker from its ground, as for a teleport. */
export function leaveGround(world: World, walker: Entity): void {
  world.links(StandsOn).removeFrom(walker);
  world.links(Rides).removeFrom(walker);
}

/** Whether a walker falls slowly enough for its hands to catch a ledge, a ladder or a rope. */
export function canCatchHold(world: ReadonlyWorld, walker: Entity): boolean {
  return -world.get(walker, Gait.y) - rideVelocityOf(world, walker).y <= world.get(walker, Walker.catches);
}
