// A room is always a prism. A sloping or vaulted ceiling is made of convex pieces that fill the top of it.
import { expandBox } from '../math/box.ts';
import { normalisePolygon } from '../math/polygon.ts';
import { clipPrismByAll, plansOverlap, prismOver, withHeights, type Prism } from '../math/prism.ts';
import { heightOn, levelSlope, solidBetween, whereUnder, type SlopedPrism } from '../math/sloped-prism.ts';
import { addScaled, flatten, type Vec } from '../math/vector.ts';
import { JOIN_GAP } from './contact.ts';
import { wallsOf } from './faces.ts';
import { facetsOver, pitchBase, type Facet } from './pitch.ts';
import type { Room } from './room.ts';
import type { Rooms } from './rooms.ts';

/** A piece of a ceiling or a roof, with the facet that it belongs to if it slopes. */
export interface PitchPiece extends SlopedPrism {
  readonly facet?: Facet;
}

/** The pieces reach this many metres into the rock, so that they have no knife edge at the crown. */
const OVERLAP = 0.01;
/** A wider opening, in metres, is the open side of a room, and the ceiling keeps its shape there. */
const MAX_LUNETTE = 4;
/** The depth of a recess is a whole number of steps of this many metres. */
const STEP = 0.05;
const MAX_STEPS = 4000;

export function ceilingFacetsOf({ outline, yaw, bounds, ceilingPitch: pitch }: Room): Facet[] {
  return pitch ? facetsOver(pitchBase(outline, yaw, pitch), pitch, bounds.max.y - pitch.rise) : [];
}

/** How far one must go from a wall before the ceiling is as high as `top`, or has stopped rising. */
function lunetteDepth(facets: readonly Facet[], foot: Vec, inward: Vec, top: number): number {
  const ceilingAt = (metres: number): number =>
    Math.min(...facets.map(({ slope }) => heightOn(slope, addScaled(foot, inward, metres))));
  let [low, high] = [0, MAX_STEPS];
  // The ceiling is concave, so the steps at which it is still low and rising come first.
  while (low < high) {
    const middle = (low + high) >> 1;
    const here = ceilingAt(middle * STEP);
    if (here < top && ceilingAt((middle + 1) * STEP) > here + 1e-4) low = middle + 1;
    else high = middle;
  }
  return low * STEP;
}

/** The recesses that keep the ceiling out of the way of tall doors, windows and dormers. */
function lunettesOf(rooms: Rooms, room: Room, facets: readonly Facet[]): Prism[] {
  return wallsOf(rooms, room).flatMap(({ origin, right, normal, openings }) =>
    openings.flatMap(({ min, max }) => {
      const top = origin.y + max.y;
      const feet = [min.x, max.x].map((metres) => flatten(addScaled(origin, right, metres)));
      const depth = Math.max(...feet.map((foot) => lunetteDepth(facets, foot, normal, top)));
      if (depth === 0 || max.x - min.x > MAX_LUNETTE) return [];
      const inner = feet.map((foot) => addScaled(foot, normal, depth)).toReversed();
      return prismOver(normalisePolygon([...feet, ...inner]), origin.y, top);
    }),
  );
}

export function ceilingPiecesOf(rooms: Rooms, room: Room): PitchPiece[] {
  const facets = ceilingFacetsOf(room);
  if (facets.length === 0) return [];
  const { min, max } = room.bounds;
  // Another room that reaches into the ceiling, such as a skylight, gets a shaft down through it.
  const others = rooms.cellsNear(expandBox(room.bounds, JOIN_GAP)).filter((cell) => cell.room !== room);
  const holes = [...others, ...lunettesOf(rooms, room, facets)].map((hole) =>
    withHeights(hole, min.y - 1, hole.bounds.max.y > max.y - JOIN_GAP ? max.y + 1 : hole.bounds.max.y),
  );
  return facets.flatMap((facet) =>
    room.parts.flatMap((part) => {
      const plan = plansOverlap(facet.plan, part) && clipPrismByAll(facet.plan, part.sides);
      if (!plan) return [];
      return rooms.carve(room, withHeights(plan, facet.foot - OVERLAP, max.y + OVERLAP), holes).flatMap((piece) => {
        const [bottom, top] = [levelSlope(piece.bounds.min.y), levelSlope(piece.bounds.max.y)];
        return [
          ...solidBetween(whereUnder(piece, bottom, facet.slope), facet.slope, top).map((each) => ({ ...each, facet })),
          ...solidBetween(whereUnder(piece, facet.slope, bottom), bottom, top),
        ];
      });
    }),
  );
}
