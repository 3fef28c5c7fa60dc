import { expandBox } from '../math/box.ts';
import { convexPartsOf, cornerAfter, normalisePolygon, offsetPolygon, type Polygon } from '../math/polygon.ts';
import { clipPrismByAll, plansOverlap, prismOver, withHeights, type Prism } from '../math/prism.ts';
import { heightOn, levelSlope, raiseSlope, solidBetween } from '../math/sloped-prism.ts';
import { flatDistance, mix, raise } from '../math/vector.ts';
import { SLAB, buildingsNear, envelopeOf, type Building } from './buildings.ts';
import { carvePrism } from './carve-prisms.ts';
import { JOIN_GAP } from './contact.ts';
import { facetsOver, pitchBase, type Facet, type Pitch } from './pitch.ts';
import type { FlatRoof } from './room.ts';
import type { Rooms } from './rooms.ts';
import type { PitchPiece } from './shaped-ceiling.ts';

/** The depth in metres of a roof's covering, and the most that a pitched roof stands above the wall at its eaves. */
const COVERING = 0.16;
const WALL_PLATE = 0.2;
const PARAPET_THICKNESS = 0.3;

export interface RoofPiece extends PitchPiece {
  /** `core` is the masonry under a pitch, which shows as its gables. */
  readonly part: 'core' | 'covering' | 'stonework' | 'railing';
}

export function roofFacetsOf(building: Building, pitch: Pitch): Facet[] {
  const { outline, bounds } = envelopeOf(building);
  const base = pitchBase(offsetPolygon(outline, building.exterior.overhang), building.yaw, pitch);
  const facets = facetsOver(base, pitch, 0);
  const atWall = Math.min(...facets.map(({ slope }) => Math.min(...outline.map((corner) => heightOn(slope, corner)))));
  return facetsOver(base, pitch, bounds.max.y - Math.max(0, atWall - WALL_PLATE));
}

function pitchedPieces(building: Building, pitch: Pitch): RoofPiece[] {
  const { outline, parts, bounds } = envelopeOf(building);
  const eaves = convexPartsOf(offsetPolygon(outline, building.exterior.overhang)).map((each) => prismOver(each, 0, 0));
  return roofFacetsOf(building, pitch).flatMap((facet) => {
    const over = (plans: readonly Prism[]): (Prism | undefined)[] =>
      plans.filter((plan) => plansOverlap(facet.plan, plan)).map((plan) => clipPrismByAll(facet.plan, plan.sides));
    const { slope } = facet;
    return [
      ...over(parts)
        .flatMap((plan) => solidBetween(plan, levelSlope(bounds.max.y), slope))
        .map((piece): RoofPiece => ({ ...piece, part: 'core' })),
      ...over(eaves)
        .flatMap((plan) => solidBetween(plan, slope, raiseSlope(slope, COVERING)))
        .map((piece): RoofPiece => ({ ...piece, part: 'covering', facet })),
    ];
  });
}

/** The overhang of a flat roof, and what stands round its edge. */
function flatPieces(building: Building, { parapet, rise }: FlatRoof): RoofPiece[] {
  const { outline, bounds } = envelopeOf(building);
  const { overhang } = building.exterior;
  const deck = bounds.max.y;
  /** @param spans The stretches of an edge of a given length that are built, as fractions of it. */
  const ring = (
    part: RoofPiece['part'],
    offsets: readonly [number, number],
    [bottom, top]: readonly [number, number],
    spans = (_length: number): (readonly [number, number])[] => [[0, 1]],
  ): RoofPiece[] => {
    const [inner, outer] = offsets.map((by) => offsetPolygon(outline, by));
    return outer.flatMap((corner, index) =>
      spans(flatDistance(corner, cornerAfter(outer, index))).map(([from, to]) => {
        const edge = (of: Polygon): Polygon => [from, to].map((at) => mix(of[index], cornerAfter(of, index), at));
        const plan = prismOver(normalisePolygon([...edge(outer), ...edge(inner).toReversed()]), 0, 0);
        return { plan, bottom: levelSlope(deck + bottom), top: levelSlope(deck + top), part };
      }),
    );
  };
  const spaced =
    (spacing: number, width: number) =>
    (length: number): [number, number][] => {
      const count = Math.max(1, Math.round(length / spacing));
      const half = Math.min(0.3 / count, width / length / 2);
      return Array.from({ length: count }, (_, at) => [(at + 0.5) / count - half, (at + 0.5) / count + half]);
    };
  const pieces = overhang > 0 ? ring('stonework', [0, overhang], [-SLAB, 0]) : [];
  const wall = [overhang - PARAPET_THICKNESS, overhang] as const;
  const rail = [overhang - 0.13, overhang - 0.07] as const;
  if (parapet === 'wall') pieces.push(...ring('stonework', wall, [0, rise]));
  if (parapet === 'battlements')
    pieces.push(
      ...ring('stonework', wall, [0, 0.7 * rise]),
      ...ring('stonework', wall, [0.7 * rise, 1.5 * rise], spaced(1.4, 0.8)),
    );
  if (parapet === 'railing')
    pieces.push(
      ...[0.35, 0.65].flatMap((at) =>
        ring('railing', [rail[0] + 0.015, rail[1] - 0.015], [at * rise, at * rise + 0.03]),
      ),
      ...ring('railing', rail, [rise - 0.05, rise]),
      ...ring('railing', rail, [0, rise - 0.05], spaced(0.9, 0.05)),
    );
  return pieces;
}

/** The convex pieces of a building's roof, less the rooms and buildings that rise through it. */
export function roofPiecesOf(rooms: Rooms, building: Building): RoofPiece[] {
  const { roof, overhang } = building.exterior;
  if (!roof) return [];
  const { min, max } = expandBox(envelopeOf(building).bounds, overhang);
  const top = max.y - overhang;
  const holes = [
    ...rooms.cellsNear({ min, max: raise(max, roof.rise) }).filter(({ room }) => !room.sky),
    ...buildingsNear(rooms, building).flatMap((other) => envelopeOf(other).parts),
  ]
    .filter(({ bounds }) => bounds.max.y > top + JOIN_GAP && bounds.min.y < top + roof.rise)
    .map((hole) => withHeights(hole, -1, 1));
  const pieces = roof.shape === 'flat' ? flatPieces(building, roof) : pitchedPieces(building, roof);
  return pieces.flatMap((piece) => carvePrism(piece.plan, holes).map((plan) => ({ ...piece, plan })));
}
