import { hullsOfBody, type Body } from '../collision/body.ts';
import type { Hull } from '../collision/hull.ts';
import type { Space } from '../space.ts';
import type { NavAgent } from './nav-agent.ts';
import type { NavSquare } from './nav-mesh.ts';

/** The solid bodies in a square, which of them stopped the last agent, and the hulls of those. */
interface Occupants {
  readonly version: number;
  readonly passable: NavAgent['passable'];
  readonly bodies: readonly Body[];
  /** The indexes of the bodies that each agent must test. */
  readonly tested: readonly number[];
  readonly stopped: boolean[];
  hulls: readonly Hull[] | undefined;
}

const known = new WeakMap<Space, WeakMap<NavSquare, Occupants>>();

function findOccupants(
  { world, bodies: all }: Space,
  square: NavSquare,
  { passable }: NavAgent,
  version: number,
): Occupants {
  const bodies = all.within(square.shaft).filter(({ solid }) => solid);
  const tested = [...bodies.keys()].filter(
    (index) => passable?.some((property) => world.has(bodies[index].entity, property)) ?? true,
  );
  return { version, passable, bodies, tested, stopped: bodies.map(() => true), hulls: undefined };
}

/** The hulls of the solid bodies in a square that stop an agent, oldest first. While they are the same, so is the array. */
export function hullsIn(space: Space, square: NavSquare, agent: NavAgent): readonly Hull[] {
  let bySquare = known.get(space);
  if (!bySquare) known.set(space, (bySquare = new WeakMap()));
  const version = space.bodies.all.versionWithin(square.shaft);
  let occupants = bySquare.get(square);
  if (occupants?.version !== version || occupants.passable !== agent.passable)
    bySquare.set(square, (occupants = findOccupants(space, square, agent, version)));
  const { bodies, tested, stopped } = occupants;
  for (const index of tested) {
    if (agent.stops(bodies[index]) === stopped[index]) continue;
    stopped[index] = !stopped[index];
    occupants.hulls = undefined;
  }
  return (occupants.hulls ??= bodies.filter((_, index) => stopped[index]).flatMap(hullsOfBody));
}
