import { centreOf, grow, type Box } from '../../space/math/box.ts';
import { add, addScaled, mix, vec, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/rooms.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { groundAt, shaftOver, type Ground, type Shaft } from './ground.ts';
import type { Storey } from './storeys.ts';

/** A rectangle of one kind of ground, as a flat box. */
export interface Patch extends Ground {
  readonly box: Box;
}

/** A side of a patch at which something changes. */
export interface Edge {
  readonly from: Vec;
  readonly to: Vec;
  readonly outward: Vec;
  readonly near: Ground;
  /** None at a wall. */
  readonly far: Ground | undefined;
}

/** One room on one storey, seen from above. */
export interface Survey {
  readonly patches: readonly Patch[];
  readonly edges: readonly Edge[];
}

/** Metres to either side of an edge at which the ground is sounded. */
const HAIR = 0.02;
/** Metres. A greater difference in height is a ledge. */
export const STEP = 0.4;

/** Where the room's plan may change along an axis: at the sides of other rooms and of solids. */
function cutsOf(box: Box, others: readonly Box[], axis: 'x' | 'z'): number[] {
  const inside = others
    .flatMap(({ min, max }) => [min[axis], max[axis]])
    .filter((cut) => cut > box.min[axis] + HAIR && cut < box.max[axis] - HAIR);
  const cuts = [box.min[axis], ...inside, box.max[axis]].toSorted((a, b) => a - b);
  return cuts.filter((cut, index) => index === 0 || cut - cuts[index - 1] > HAIR);
}

const pairsOf = (cuts: readonly number[]): number[][] => cuts.slice(1).map((cut, index) => [cuts[index], cut]);

/** The part of a shaft that is in or beside a stretch of one axis. */
function narrow({ rooms, pieces }: Shaft, axis: 'x' | 'z', low: number, high: number): Shaft {
  const isNear = ({ min, max }: Box): boolean => min[axis] <= high + 2 * HAIR && max[axis] >= low - 2 * HAIR;
  return { rooms: rooms.filter(({ box }) => isNear(box)), pieces: pieces.filter(({ hull }) => isNear(hull.bounds)) };
}

export function surveyRoom(terrain: Terrain, storey: Storey, room: Room): Survey {
  const patches: Patch[] = [];
  const edges: Edge[] = [];
  if (room.box.max.y <= storey.bottom || room.box.min.y >= storey.top) return { patches, edges };
  const shaft = shaftOver(terrain, grow(room.box, 2 * HAIR));
  const cutsIn = ({ rooms, pieces }: Shaft, axis: 'x' | 'z'): number[][] => {
    const others = [...rooms, ...new Set(pieces.flatMap(({ solid }) => solid ?? []))].map(({ box }) => box);
    return pairsOf(
      cutsOf(
        room.box,
        others.filter(({ min }) => min.y <= room.box.max.y),
        axis,
      ),
    );
  };
  // Each strip is cut only by what stands in it, or a room with many solids would take cubic time.
  for (const [west, east] of cutsIn(shaft, 'x')) {
    const strip = narrow(shaft, 'x', west, east);
    for (const [north, south] of cutsIn(strip, 'z')) {
      const cell = narrow(strip, 'z', north, south);
      const sound = ({ x, z }: Vec): Ground | undefined => groundAt(cell, storey, x, z);
      const box = { min: vec(west, 0, north), max: vec(east, 0, south) };
      // Off the very middle, which may be the seam between two steps.
      const ground = sound(add(centreOf(box), vec(HAIR / 7, 0, HAIR / 7)));
      if (ground?.room !== room) continue;
      patches.push({ ...ground, box });
      const corners = [box.min, vec(east, 0, north), box.max, vec(west, 0, south)];
      for (const [side, from] of corners.entries()) {
        const to = corners[(side + 1) % corners.length];
        const outward = vec(Math.sign(to.z - from.z), 0, Math.sign(from.x - to.x));
        const middle = mix(from, to, 0.5013);
        const near = sound(addScaled(middle, outward, -HAIR)) ?? ground;
        const far = sound(addScaled(middle, outward, HAIR));
        if (far?.room !== room || Math.abs(far.y - near.y) > STEP) edges.push({ from, to, outward, near, far });
      }
    }
  }
  return { patches, edges };
}
