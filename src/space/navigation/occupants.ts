import { hullsOfBody, type Body } from '../collision/body.ts';
import type { Hull } from '../collision/hull.ts';
import type { BodyTest, Space } from '../space.ts';
import type { NavSquare } from './nav-mesh.ts';

/** The solid bodies in a square, which of them stopped the last agent, and the hulls of those. */
interface Occupants {
  readonly version: number;
  readonly bodies: readonly Body[];
  readonly stopped: boolean[];
  hulls: readonly Hull[];
}

const known = new WeakMap<Space, WeakMap<NavSquare, Occupants>>();

/** The hulls of the solid bodies in a square that pass a test, oldest first. While they are the same, so is the array. */
export function hullsIn(space: Space, square: NavSquare, stops: BodyTest): readonly Hull[] {
  let bySquare = known.get(space);
  if (!bySquare) known.set(space, (bySquare = new WeakMap()));
  const grid = space.bodies.all;
  const version = grid.versionWithin(square.shaft);
  let occupants = bySquare.get(square);
  if (occupants?.version !== version) {
    const bodies = grid.within(square.shaft).filter(({ solid }) => solid);
    bySquare.set(square, (occupants = { version, bodies, stopped: bodies.map(() => false), hulls: [] }));
  }
  const { bodies, stopped } = occupants;
  let hasChanged = false;
  for (let index = 0; index < bodies.length; index++) {
    if (stops(bodies[index]) === stopped[index]) continue;
    stopped[index] = !stopped[index];
    hasChanged = true;
  }
  if (hasChanged) occupants.hulls = bodies.filter((_, index) => stopped[index]).flatMap(hullsOfBody);
  return occupants.hulls;
}
