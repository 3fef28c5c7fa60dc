import { expandBox } from '../../space/math/box.ts';
import { convexPartsOf, cornerAfter } from '../../space/math/polygon.ts';
import {
  clipPrism,
  distanceBeyond,
  middleOfPrism,
  oppositeSide,
  plansOverlap,
  prismOver,
  type Prism,
  type Side,
} from '../../space/math/prism.ts';
import { add, addScaled, flatDistance, mix, vec, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { spanInside } from './clip.ts';
import { footprintsOver, type MapFootprint } from './footprints.ts';
import { sampleGround, type GroundSample } from './ground.ts';
import { MAX_PARTS } from './pen.ts';
import type { Storey } from './storeys.ts';

/** A convex area of uniform ground. */
export interface GroundPatch extends GroundSample {
  readonly plan: Prism;
}

/** A stretch of a patch's side at which the room or the height of the ground changes. */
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

/** A convex area, with the footprints that overlap or touch it. */
interface Tile {
  readonly plan: Prism;
  readonly near: readonly MapFootprint[];
}

/** The distance in metres to either side of an edge at which the ground is sampled. */
const SAMPLE_OFFSET = 0.02;
/** Beside a height field, an edge is sampled every this many metres. */
const UNEVEN_SPACING = 1.5;
/** A difference in height of more than this many metres is a ledge. */
export const MIN_LEDGE_HEIGHT = 0.4;

const tileOf = (plan: Prism, footprints: readonly MapFootprint[]): Tile => ({
  plan,
  near: footprints.filter((each) => plansOverlap(plan, each.plan, -2 * SAMPLE_OFFSET)),
});

/** A side of a footprint that runs through a tile. The search starts half way, which keeps the partition balanced. */
function cutThrough({ plan, near }: Tile, ceiling: number): Side | undefined {
  const cuts = (side: Side): boolean => plan.corners.some((corner) => distanceBeyond(side, corner) > SAMPLE_OFFSET);
  for (let count = 0; count < near.length; count++) {
    const other = near[(count + (near.length >> 1)) % near.length].plan;
    const side = other.bounds.min.y <= ceiling && plansOverlap(plan, other, SAMPLE_OFFSET) && other.sides.find(cuts);
    if (side) return side;
  }
  return undefined;
}

/** Splits a room into tiles that each lie wholly inside or outside every footprint (a binary space partition). */
function* tilesOf(terrain: Terrain, { outline, bounds }: Room): Generator<Tile> {
  const footprints = footprintsOver(terrain, expandBox(bounds, 2 * SAMPLE_OFFSET));
  const open = convexPartsOf(outline).map((part) => tileOf(prismOver(part, 0, 0), footprints));
  for (let tile = open.pop(); tile; tile = open.pop()) {
    const cut = cutThrough(tile, bounds.max.y);
    if (!cut) yield tile;
    for (const side of cut ? [cut, oppositeSide(cut)] : []) {
      const half = clipPrism(tile.plan, side);
      if (half) open.push(tileOf(half, tile.near));
    }
  }
}

/** The fractions of a side, from 0 to 1, between which what lies beyond it stays the same. */
function stopsAlong(footprints: readonly MapFootprint[], from: Vec, to: Vec, outward: Vec): number[] {
  const metres = flatDistance(from, to);
  const [start, end] = [from, to].map((point) => addScaled(point, outward, SAMPLE_OFFSET));
  const isUneven = footprints.some(({ solid }) => solid?.shape === 'ground');
  const parts = isUneven ? Math.min(MAX_PARTS, Math.ceil(metres / UNEVEN_SPACING)) : 1;
  const stops = [
    ...Array.from({ length: parts }, (_, part) => part / parts),
    ...footprints.flatMap(({ plan }) => spanInside(plan, start, end) ?? []),
  ].toSorted((a, b) => a - b);
  const isApart = (a: number, b: number): boolean => (b - a) * metres > SAMPLE_OFFSET;
  return [...stops.filter((stop, index) => index === 0 || (isApart(stops[index - 1], stop) && isApart(stop, 1))), 1];
}

function isEdge(room: Room, near: GroundSample, far: GroundSample | undefined): boolean {
  if (far?.room !== room) return true;
  // Contours show the slopes of a height field, however steep they are.
  return Math.abs(far.y - near.y) > MIN_LEDGE_HEIGHT && !(near.solid?.shape === 'ground' && near.solid === far.solid);
}

export function buildRoomPlan(terrain: Terrain, storey: Storey, room: Room): RoomPlan {
  const patches: GroundPatch[] = [];
  const edges: GroundEdge[] = [];
  if (room.bounds.max.y <= storey.bottom || room.bounds.min.y >= storey.top) return { patches, edges };
  for (const { plan, near: footprints } of tilesOf(terrain, room)) {
    const sample = ({ x, z }: Vec): GroundSample | undefined => sampleGround(footprints, storey, x, z);
    // Sample slightly off the centre, which may be the seam between two steps.
    const ground = sample(add(middleOfPrism(plan), vec(SAMPLE_OFFSET / 7, 0, SAMPLE_OFFSET / 7)));
    if (ground?.room !== room) continue;
    patches.push({ ...ground, plan });
    plan.sides.forEach((side, index) => {
      const [start, end, outward] = [plan.corners[index], cornerAfter(plan.corners, index), vec(side.x, 0, side.z)];
      const points = stopsAlong(footprints, start, end, outward).map((stop) => mix(start, end, stop));
      points.slice(1).forEach((to, stretch) => {
        const from = points[stretch];
        const middle = mix(from, to, 0.5013);
        const near = sample(addScaled(middle, outward, -SAMPLE_OFFSET)) ?? ground;
        const far = sample(addScaled(middle, outward, SAMPLE_OFFSET));
        if (isEdge(room, near, far)) edges.push({ from, to, outward, near, far });
      });
    });
  }
  return { patches, edges };
}
