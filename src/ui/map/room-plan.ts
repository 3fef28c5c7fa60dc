import { centreOf, expandBox, type Box } from '../../space/math/box.ts';
import { add, addScaled, mix, vec, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { sampleGround, terrainColumnOver, type GroundSample, type TerrainColumn } from './ground.ts';
import type { Storey } from './storeys.ts';

/** A rectangle of uniform ground, as a flat box. */
export interface GroundPatch extends GroundSample {
  readonly box: Box;
}

/** A side of a patch at which the room or the height of the ground changes. */
export interface GroundEdge {
  readonly from: Vec;
  readonly to: Vec;
  readonly outward: Vec;
  readonly near: GroundSample;
  /** The ground beyond the edge. Undefined at a wall. */
  readonly far: GroundSample | undefined;
}

/** The floor plan of one room on one storey. */
export interface RoomPlan {
  readonly patches: readonly GroundPatch[];
  readonly edges: readonly GroundEdge[];
}

/** The distance in metres to either side of an edge at which the ground is sampled. */
const SAMPLE_OFFSET = 0.02;
/** A difference in height of more than this many metres is a ledge. */
export const MIN_LEDGE_HEIGHT = 0.4;

/** Returns the coordinates on an axis at which the room's plan may change: the sides of other rooms and of solids. */
function cutsOf(box: Box, others: readonly Box[], axis: 'x' | 'z'): number[] {
  const inside = others
    .flatMap(({ min, max }) => [min[axis], max[axis]])
    .filter((cut) => cut > box.min[axis] + SAMPLE_OFFSET && cut < box.max[axis] - SAMPLE_OFFSET);
  const cuts = [box.min[axis], ...inside, box.max[axis]].toSorted((a, b) => a - b);
  return cuts.filter((cut, index) => index === 0 || cut - cuts[index - 1] > SAMPLE_OFFSET);
}

const pairsOf = (cuts: readonly number[]): number[][] => cuts.slice(1).map((cut, index) => [cuts[index], cut]);

/** Returns the rooms and solids of a column that overlap or touch an interval on one axis. */
function narrow({ rooms, pieces }: TerrainColumn, axis: 'x' | 'z', low: number, high: number): TerrainColumn {
  const isNear = ({ min, max }: Box): boolean =>
    min[axis] <= high + 2 * SAMPLE_OFFSET && max[axis] >= low - 2 * SAMPLE_OFFSET;
  return {
    rooms: rooms.filter(({ bounds }) => isNear(bounds)),
    pieces: pieces.filter(({ hull }) => isNear(hull.bounds)),
  };
}

export function buildRoomPlan(terrain: Terrain, storey: Storey, room: Room): RoomPlan {
  const patches: GroundPatch[] = [];
  const edges: GroundEdge[] = [];
  if (room.bounds.max.y <= storey.bottom || room.bounds.min.y >= storey.top) return { patches, edges };
  const column = terrainColumnOver(terrain, expandBox(room.bounds, 2 * SAMPLE_OFFSET));
  const cutsIn = ({ rooms, pieces }: TerrainColumn, axis: 'x' | 'z'): number[][] => {
    const others = [...rooms.map(({ bounds }) => bounds), ...new Set(pieces.flatMap(({ solid }) => solid?.box ?? []))];
    return pairsOf(
      cutsOf(
        room.bounds,
        others.filter(({ min }) => min.y <= room.bounds.max.y),
        axis,
      ),
    );
  };
  // Each strip is cut only by what stands in it. Otherwise a room with many solids would take cubic time.
  for (const [west, east] of cutsIn(column, 'x')) {
    const strip = narrow(column, 'x', west, east);
    for (const [north, south] of cutsIn(strip, 'z')) {
      const cell = narrow(strip, 'z', north, south);
      const sample = ({ x, z }: Vec): GroundSample | undefined => sampleGround(cell, storey, x, z);
      const box = { min: vec(west, 0, north), max: vec(east, 0, south) };
      // Sample slightly off the centre, which may be the seam between two steps.
      const ground = sample(add(centreOf(box), vec(SAMPLE_OFFSET / 7, 0, SAMPLE_OFFSET / 7)));
      if (ground?.room !== room) continue;
      patches.push({ ...ground, box });
      const corners = [box.min, vec(east, 0, north), box.max, vec(west, 0, south)];
      for (const [side, from] of corners.entries()) {
        const to = corners[(side + 1) % corners.length];
        const outward = vec(Math.sign(to.z - from.z), 0, Math.sign(from.x - to.x));
        const middle = mix(from, to, 0.5013);
        const near = sample(addScaled(middle, outward, -SAMPLE_OFFSET)) ?? ground;
        const far = sample(addScaled(middle, outward, SAMPLE_OFFSET));
        if (far?.room !== room || Math.abs(far.y - near.y) > MIN_LEDGE_HEIGHT)
          edges.push({ from, to, outward, near, far });
      }
    }
  }
  return { patches, edges };
}
