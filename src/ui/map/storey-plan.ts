import { boundsOf, intersectionOf, sizeOf, type Box } from '../../space/math/box.ts';
import { UP, add, addScaled, cross, normalise, raise, scale, subtract, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { MAP_MANTLE_HEIGHT, isAxisAlignedSolid, isSlope, sampleGround, terrainColumnOver } from './ground.ts';
import type { MapData, MapFixture } from './map-data.ts';
import { penLoop, penStroke, rectanglePath, subdivideLine } from './pen.ts';
import { MIN_LEDGE_HEIGHT, type GroundEdge, type GroundPatch } from './room-plan.ts';
import { slopeLines } from './slopes.ts';
import { isOnStorey, type Storey } from './storeys.ts';

/** The kinds of line and fill on the map, in drawing order. */
export const MAP_INKS = [
  'floor',
  'void',
  'water',
  'tread',
  'hachure',
  'ledge',
  'onward',
  'plinth',
  'pillar',
  'wall',
  'door',
  'ladder',
] as const;
type Ink = (typeof MAP_INKS)[number];
type Mark = readonly [Ink, string];

export interface RoomLabel {
  readonly name: string;
  readonly box: Box;
}

/** The drawing of the explored part of one storey: an SVG path for each ink, and the room names. */
export interface StoreyPlan {
  readonly paths: Readonly<Record<Ink, string>>;
  readonly labels: readonly RoomLabel[];
}

/** The spacing of the strokes along a ledge, and their length at a ledge and at a drop, in metres. */
const HACHURE = { spacing: 0.45, ledge: 0.22, drop: 0.6 };
/** A room is also named on a storey above its floor if it has this many square metres of gallery or bridge there. */
const MIN_NAMED_AREA = 8;

function edgeMarks(
  { floorPlans }: MapData,
  shown: ReadonlySet<Room>,
  { from, to, outward, near, far }: GroundEdge,
): Mark[] {
  const line = penStroke(from, to);
  if (!far || (!shown.has(far.room) && floorPlans.isNook(far.room))) return [[near.isVoid ? 'ledge' : 'wall', line]];
  const fall = near.isVoid && far.isVoid ? 0 : near.y - far.y;
  if (Math.abs(fall) <= MIN_LEDGE_HEIGHT) return shown.has(far.room) ? [] : [['onward', line]];
  if (fall < 0) return shown.has(far.room) ? [] : [['ledge', line]];
  // Hachures point down from the edge, and are long where the player could not mantle back up.
  const reach = fall > MAP_MANTLE_HEIGHT ? HACHURE.drop : HACHURE.ledge;
  const hachures = subdivideLine(from, to, HACHURE.spacing).map((at) => penStroke(at, addScaled(at, outward, reach)));
  return [
    ['ledge', line],
    ['hachure', hachures.join('')],
  ];
}

function patchMarks({ pools }: MapData, { box, y, isVoid, solid }: GroundPatch): Mark[] {
  const wet = pools
    .filter(({ min, max }) => max.y > y && min.y < y + MAP_MANTLE_HEIGHT)
    .map((pool) => intersectionOf(box, pool))
    .filter((part) => sizeOf(part).x * sizeOf(part).z > 0);
  return [
    [isVoid ? 'void' : 'floor', rectanglePath(box)],
    ...wet.map((part): Mark => ['water', rectanglePath(part)]),
    ['tread', isSlope(solid) && !isVoid ? slopeLines(solid, box) : ''],
  ];
}

/** Draws cylinders and rotated solids, by the outlines of their upper faces. */
function unalignedSolidMarks({ floorPlans: { terrain } }: MapData, shown: ReadonlySet<Room>, storey: Storey): Mark[] {
  return terrain.pieces.flatMap(({ hull, solid }) => {
    if (!solid || isAxisAlignedSolid(solid)) return [];
    const ground = sampleGround(terrainColumnOver(terrain, hull.bounds), storey, hull.centre.x, hull.centre.z);
    const { min, max } = solid.box;
    if (!ground || !shown.has(ground.room)) return [];
    const foot = ground.isVoid ? storey.level : ground.y;
    if (min.y > foot + 1 || hull.bounds.max.y <= foot - (ground.isVoid ? MIN_LEDGE_HEIGHT : 0)) return [];
    const ink = solid.shape !== 'spiral' && !isSlope(solid) && max.y > foot + MAP_MANTLE_HEIGHT ? 'pillar' : 'plinth';
    return hull.form.faces
      .filter((_, index) => hull.planes[index].normal.y > 0.5)
      .map((face): Mark => [ink, penLoop(...face.map((corner) => hull.vertices[corner]))]);
  });
}

function slab({ at, half }: MapFixture, thickness: number): Vec[] {
  const out = scale(normalise(cross(half, UP)), thickness / 2);
  const [left, right] = [subtract(at, half), add(at, half)];
  return [add(left, out), add(right, out), subtract(right, out), subtract(left, out)];
}

function fixtureMarks({ floorPlans, doors, ladders }: MapData, shown: ReadonlySet<Room>, storey: Storey): Mark[] {
  const isSeen = ({ at, height }: MapFixture): boolean => {
    const room = floorPlans.terrain.rooms.at(raise(at, height / 2));
    return room !== undefined && shown.has(room);
  };
  const rungs = (ladder: MapFixture): string => {
    const [a, b, c, d] = slab(ladder, 1.2);
    const [left, right] = [subdivideLine(a, d, 0.25), subdivideLine(b, c, 0.25)];
    return [
      penStroke(a, d),
      penStroke(b, c),
      ...left.slice(1, -1).map((at, rung) => penStroke(at, right[rung + 1])),
    ].join('');
  };
  return [
    ...doors
      .filter((door) => isOnStorey(storey, door.at.y) && isSeen(door))
      .map((door): Mark => ['door', penLoop(...slab(door, 0.36))]),
    ...ladders
      .filter((ladder) => ladder.at.y < storey.top && ladder.at.y + ladder.height >= storey.bottom && isSeen(ladder))
      .map((ladder): Mark => ['ladder', rungs(ladder)]),
  ];
}

function labelsOf(storey: Storey, room: Room, patches: readonly GroundPatch[]): RoomLabel[] {
  const floor = patches.reduce((sum, { box, isVoid }) => sum + (isVoid ? 0 : sizeOf(box).x * sizeOf(box).z), 0);
  const isHere = floor > 0 && (floor >= MIN_NAMED_AREA || isOnStorey(storey, room.bounds.min.y));
  if (!room.name || !isHere) return [];
  return [{ name: room.name, box: boundsOf(patches.flatMap(({ box }) => [box.min, box.max])) }];
}

export function buildStoreyPlan(map: MapData, shown: ReadonlySet<Room>, storey: Storey): StoreyPlan {
  const roomPlans = [...shown].map((room) => ({ room, ...map.floorPlans.roomPlan(storey, room) }));
  const marks = [
    ...roomPlans.flatMap(({ patches }) => patches.flatMap((patch) => patchMarks(map, patch))),
    ...roomPlans.flatMap(({ edges }) => edges.flatMap((edge) => edgeMarks(map, shown, edge))),
    ...unalignedSolidMarks(map, shown, storey),
    ...fixtureMarks(map, shown, storey),
  ];
  const paths = Object.fromEntries(MAP_INKS.map((ink) => [ink, ''])) as Record<Ink, string>;
  for (const [ink, path] of marks) paths[ink] += path;
  return { paths, labels: roomPlans.flatMap(({ room, patches }) => labelsOf(storey, room, patches)) };
}
