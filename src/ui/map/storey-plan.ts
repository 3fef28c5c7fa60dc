import { boundsOf, centreOf, type Box } from '../../space/math/box.ts';
import { convexPartsOf, polygonArea, polygonContains } from '../../space/math/polygon.ts';
import { clipPrismByAll, prismOfBox } from '../../space/math/prism.ts';
import { clamp } from '../../space/math/scalar.ts';
import {
  UP,
  add,
  addScaled,
  atHeight,
  cross,
  mix,
  normalise,
  raise,
  scale,
  subtract,
  type Vec,
} from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { footprintsOver, isSlope, shapesPlan } from './footprints.ts';
import { MAP_MANTLE_HEIGHT, sampleGround } from './ground.ts';
import type { MapData, MapFixture } from './map-data.ts';
import { penLoop, penStroke, polygonPath, subdivideLine } from './pen.ts';
import { MIN_LEDGE_HEIGHT, type GroundEdge, type GroundPatch } from './room-plan.ts';
import { slopeLines, spiralLines } from './slopes.ts';
import { isOnStorey, type Storey } from './storeys.ts';

/** The kinds of line and fill on the map, in drawing order. */
export const MAP_INKS = [
  'floor',
  'void',
  'contour',
  'water',
  'shore',
  'tread',
  'hachure',
  'ledge',
  'onward',
  'plinth',
  'spiral',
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
  // Open country has no wall round it: it goes on beyond the edge of the map.
  if (!far && near.room.open && !polygonContains(near.room.outline, addScaled(mix(from, to, 0.5), outward, 0.05)))
    return [['onward', line]];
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

function patchMarks({ pools, floorPlans }: MapData, { plan, y, isVoid, solid }: GroundPatch): Mark[] {
  const relief = isVoid ? undefined : floorPlans.reliefOf(solid);
  const wet = pools.flatMap((pool) => {
    const isWet = relief !== undefined || (pool.max.y > y && pool.min.y < y + MAP_MANTLE_HEIGHT);
    const area = isWet && clipPrismByAll(plan, prismOfBox(pool).sides);
    return area ? [{ area, surface: pool.max.y }] : [];
  });
  const floor: Mark = [isVoid ? 'void' : 'floor', polygonPath(plan.corners)];
  if (!relief)
    return [
      floor,
      ...wet.map(({ area }): Mark => ['water', polygonPath(area.corners)]),
      ['tread', isSlope(solid) && !isVoid ? slopeLines(solid, plan) : ''],
    ];
  const floods = wet.map(({ area, surface }) => relief.flooded(area, surface));
  return [
    floor,
    ['contour', relief.contours(plan)],
    ...floods.flatMap(({ water, shore }): Mark[] => [
      ['water', water],
      ['shore', shore],
    ]),
  ];
}

function spiralMarks({ floorPlans: { terrain } }: MapData, shown: ReadonlySet<Room>, storey: Storey): Mark[] {
  return terrain.solids.flatMap((solid): Mark[] => {
    if (solid.shape !== 'spiral' || solid.box.max.y < storey.bottom || solid.box.min.y >= storey.top) return [];
    const y = clamp(storey.level + 1, solid.box.min.y + 0.1, solid.box.max.y + 0.1);
    const room = terrain.rooms.at(atHeight(centreOf(solid.box), y));
    if (!room || !shown.has(room)) return [];
    const { outline, treads } = spiralLines(solid, storey.level);
    return [
      ['plinth', outline],
      ['spiral', treads],
    ];
  });
}

/** Draws columns, hulls and tilted solids, by the outlines of their upper faces. */
function overlaidSolidMarks({ floorPlans: { terrain } }: MapData, shown: ReadonlySet<Room>, storey: Storey): Mark[] {
  return terrain.pieces.flatMap(({ hull, solid }) => {
    if (!solid || shapesPlan(solid) || solid.shape === 'spiral') return [];
    const under = footprintsOver(terrain, { min: hull.centre, max: hull.centre });
    const ground = sampleGround(under, storey, hull.centre.x, hull.centre.z);
    const { min, max } = solid.box;
    if (!ground || !shown.has(ground.room)) return [];
    const foot = ground.isVoid ? storey.level : ground.y;
    if (min.y > foot + 1 || hull.bounds.max.y <= foot - (ground.isVoid ? MIN_LEDGE_HEIGHT : 0)) return [];
    // A hull is drawn with all its facets, as a rock is.
    const isRock = solid.shape === 'hull';
    const ink = !isRock && !isSlope(solid) && max.y > foot + MAP_MANTLE_HEIGHT ? 'pillar' : 'plinth';
    return hull.form.faces
      .filter((_, index) => hull.planes[index].normal.y > (isRock ? 0.01 : 0.5))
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
  const floor = patches.reduce((sum, { plan, isVoid }) => sum + (isVoid ? 0 : polygonArea(plan.corners)), 0);
  const isHere = floor > 0 && (floor >= MIN_NAMED_AREA || isOnStorey(storey, room.bounds.min.y));
  if (!room.name || !isHere) return [];
  // The middle of a concave room may lie outside it, so its name goes in its largest convex part.
  const parts = convexPartsOf(room.outline).toSorted((a, b) => polygonArea(b) - polygonArea(a));
  return [
    { name: room.name, box: boundsOf(parts.length > 1 ? parts[0] : patches.flatMap(({ plan }) => plan.corners)) },
  ];
}

export function buildStoreyPlan(map: MapData, shown: ReadonlySet<Room>, storey: Storey): StoreyPlan {
  const roomPlans = [...shown].map((room) => ({ room, ...map.floorPlans.roomPlan(storey, room) }));
  const marks = [
    ...roomPlans.flatMap(({ patches }) => patches.flatMap((patch) => patchMarks(map, patch))),
    ...roomPlans.flatMap(({ edges }) => edges.flatMap((edge) => edgeMarks(map, shown, edge))),
    ...overlaidSolidMarks(map, shown, storey),
    ...spiralMarks(map, shown, storey),
    ...fixtureMarks(map, shown, storey),
  ];
  const paths = Object.fromEntries(MAP_INKS.map((ink) => [ink, ''])) as Record<Ink, string>;
  for (const [ink, path] of marks) paths[ink] += path;
  return { paths, labels: roomPlans.flatMap(({ room, patches }) => labelsOf(storey, room, patches)) };
}
