// Draws the outside of a building: its wall, the wall's trim, and its roof.
import { Color } from 'three';
import type { StyleSpec } from '../../content/art/styles.ts';
import type { Box } from '../../space/math/box.ts';
import { middleOfPrism, withHeights } from '../../space/math/prism.ts';
import { heightOn } from '../../space/math/sloped-prism.ts';
import { UP, atHeight, vec } from '../../space/math/vector.ts';
import {
  SLAB,
  buildingsNear,
  envelopeOf,
  outerWallsOf,
  taperAtFoot,
  type Building,
} from '../../space/terrain/buildings.ts';
import { carvePrism } from '../../space/terrain/carve-prisms.ts';
import { JOIN_GAP } from '../../space/terrain/contact.ts';
import { isPointed, pitchBase } from '../../space/terrain/pitch.ts';
import { roofPiecesOf } from '../../space/terrain/roof.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { roofMaterialOf } from '../../space/terrain/structure.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { addPitchPieces } from './pitch-mesh.ts';
import { divide, pairs, surfaceRect, surfaceToWorld, type SurfaceOutline } from './surface-frame.ts';
import { addSurround } from './surrounds.ts';
import { wallRunsOf } from './wall-runs.ts';
import type { WallSurface } from './wall-surface.ts';
import { addTimbering } from './wall-trim.ts';

/** Profiles of (depth, height) in metres, measured from the line that each is built on. */
const PLINTH: SurfaceOutline = [
  [0.11, 0.55],
  [0.03, 0.68],
];
const COURSE: SurfaceOutline = [
  [0.03, -0.12],
  [0.1, -0.05],
  [0.1, 0.05],
  [0.02, 0.12],
];
const CORNICE: SurfaceOutline = [
  [0.03, -0.4],
  [0.06, -0.26],
  [0.15, -0.14],
  [0.15, -0.01],
];
/** The profile of a finial, in metres. */
const FINIAL: SurfaceOutline = [
  [0.22, -0.25],
  [0.2, 0.05],
  [0.07, 0.18],
  [0.06, 0.34],
  [0.16, 0.44],
  [0.16, 0.56],
  [0.04, 0.68],
  [0, 1.5],
];
/** A tapering wall is cut into strips of this many metres, which keeps its texture straight. */
const STRIP = 1.5;

const raised = (profile: SurfaceOutline, by: number): SurfaceOutline => profile.map(([depth, y]) => [depth, y + by]);

export function buildExterior(
  builder: MeshBuilder,
  rooms: Rooms,
  building: Building,
  style: StyleSpec | undefined,
): void {
  const { material, trim, bands, courses, isUpperStorey, roof, overhang } = building.exterior;
  const taper = taperAtFoot(building);
  const frames = style?.frames?.material === trim ? style.frames : ({ material: trim, build: 'stones' } as const);
  for (const { surface: wall, openings } of wallRunsOf(outerWallsOf(rooms, building), builder, [], taper)) {
    const floor = building.bounds.min.y - wall.frame.origin.y;
    const levels = (parts: number): number[] => divide(floor, wall.height, (wall.height - floor) / parts);
    pairs([0, ...levels(Math.max(1, bands.length)).slice(1)]).forEach(([bottom, top], band) => {
      const tint = bands.length > 0 ? new Color(bands[band]) : undefined;
      for (const [low, high] of pairs(divide(bottom, top, taper > 0 ? STRIP : Infinity)))
        wall.panel(surfaceRect(0, low, wall.width, high), 0, { material, tint });
    });
    if (taper > 0) for (const opening of openings) addReveal(wall, opening, taper, trim);
    builder.shadowless(() => {
      for (const opening of openings) addSurround(wall, opening, frames);
      if (style && material === building.walls) addTimbering(wall, style);
      const faceStyle = { material: trim };
      if (!isUpperStorey && wall.height - floor > 2) {
        // The footing is a moulding of its own, because a doorway breaks only the plinth.
        wall.mould(
          [
            [0.11, 0],
            [0.11, floor - 0.006],
          ],
          faceStyle,
        );
        wall.mould(raised([[0.11, -0.004], ...PLINTH], floor), faceStyle);
      }
      for (const y of levels(courses + 1).slice(1, -1)) wall.mould(raised(COURSE, y), faceStyle);
      if (roof?.shape === 'flat' && overhang > 0.15) addCorbels(wall, overhang, trim);
      else wall.mould(raised(CORNICE, wall.height), faceStyle);
    });
  }
  addCaps(builder, rooms, building);
  addBuildingRoof(builder, rooms, building);
}

/** Lines an opening through the thickness that the taper adds. */
function addReveal({ builder, frame, height }: WallSurface, { min, max }: Box, taper: number, material: string): void {
  // The sill is lifted a little, because a doorway's may lie in the plane of the ground.
  const corners: SurfaceOutline = [
    [min.x, min.y + 0.003],
    [min.x, max.y],
    [max.x, max.y],
    [max.x, min.y + 0.003],
  ];
  const inner = corners.map(([x, y]) => surfaceToWorld(frame, x, y, -taper * (1 - y / height)));
  builder.loft([inner, corners.map(([x, y]) => surfaceToWorld(frame, x, y))], { material });
}

/** Adds the stepped brackets that carry an overhanging deck. */
function addCorbels(wall: WallSurface, overhang: number, material: string): void {
  const steps = Math.min(4, Math.ceil(overhang / 0.3));
  for (const [left, right] of pairs(divide(0, wall.width, 0.95))) {
    for (let step = 0; step < steps; step++) {
      const [x, top] = [(left + right) / 2, wall.height - SLAB - 0.26 * step];
      wall.bar(surfaceRect(x - 0.14, top - 0.26, x + 0.14, top), (0.85 * overhang * (steps - step)) / steps, material);
    }
  }
  wall.mould(raised(COURSE, wall.height - SLAB - 0.26 * steps - 0.12), { material });
}

/** Closes the top and the bottom of the outer wall, except where rooms and other buildings pass through. */
function addCaps(builder: MeshBuilder, rooms: Rooms, building: Building): void {
  const { parts, bounds } = envelopeOf(building);
  const cells = rooms.cellsNear(bounds);
  const others = buildingsNear(rooms, building);
  for (const end of ['min', 'max'] as const) {
    const level = bounds[end].y;
    const envelopes = others.flatMap((other) =>
      envelopeOf(other).parts.filter(
        (part) => Math.abs(part.bounds[end].y - level) > JOIN_GAP || rooms.isSmaller(building, other),
      ),
    );
    const holes = [...cells.filter(({ room }) => !room.sky || room === building), ...envelopes]
      .filter(({ bounds: { min, max } }) => min.y < level + JOIN_GAP && max.y > level - JOIN_GAP)
      .map((hole) => withHeights(hole, level - 1, level + 1));
    for (const { corners } of parts.flatMap((part) => carvePrism(withHeights(part, level, level), holes))) {
      const lifted = corners.map((corner) => atHeight(corner, level));
      builder.polygon(end === 'max' ? lifted : lifted.toReversed(), { material: building.exterior.trim });
    }
  }
}

function addBuildingRoof(builder: MeshBuilder, rooms: Rooms, building: Building): void {
  const { exterior } = building;
  const { roof, bands, trim, railing } = exterior;
  const pieces = roofPiecesOf(rooms, building);
  const tint = bands.length > 0 ? new Color(bands[bands.length - 1]) : undefined;
  addPitchPieces(builder, pieces, (piece, face) => {
    const material = roofMaterialOf(exterior, piece);
    if (piece.part === 'core') return face === 'side' ? { material, tint } : undefined;
    return { material: piece.part === 'covering' && face !== 'top' ? trim : material };
  });
  if (!roof || roof.shape === 'flat' || !isPointed(roof.shape)) return;
  const crown = middleOfPrism(pitchBase(building.outline, building.yaw, roof));
  const peak = pieces.findLast(
    ({ part, plan }) =>
      part === 'covering' && plan.corners.some(({ x, z }) => Math.hypot(x - crown.x, z - crown.z) < 0.2),
  );
  if (!peak) return;
  const origin = atHeight(crown, heightOn(peak.top, crown));
  builder.lathe({ origin, x: vec(1, 0, 0), y: UP, z: vec(0, 0, 1) }, FINIAL, 10, { material: railing });
}
