// The rafters of a sloping ceiling, and the ribs of a vault.
import type { StyleSpec } from '../../content/art/styles.ts';
import { cornerAfter } from '../../space/math/polygon.ts';
import { intervalInPlan, middleOfPrism } from '../../space/math/prism.ts';
import {
  UP,
  addScaled,
  atHeight,
  cross,
  distance,
  dot,
  flatDistance,
  flatten,
  mix,
  normalise,
  subtract,
  vec,
  type Vec,
} from '../../space/math/vector.ts';
import { isCurved, isPointed, pitchBase, type Facet, type Pitch } from '../../space/terrain/pitch.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { PitchPiece } from '../../space/terrain/shaped-ceiling.ts';
import { addBoss } from './ceiling-trim.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { pointOn } from './pitch-mesh.ts';
import { divide, rectOutline, surfaceFrame, surfaceRect } from './surface-frame.ts';
import { WallSurface } from './wall-surface.ts';

/** A rib's half width and its depth, in metres. Nothing collides with ribs, so they are shallow. */
const RIB = { half: 0.11, depth: 0.17 };
const RAFTER = { half: 0.045, depth: 0.1 };
const RAFTER_SPACING = 0.62;
/** A rib is sunk this many metres into the ceiling, so that it leaves no gap in a crease. */
const SUNK = 0.09;

type Line = readonly [Vec, Vec];

/** The ridges and hips: the edges that two facets share. */
function creasesOf(facets: readonly Facet[]): Line[] {
  const seen = new Set<string>();
  return facets.flatMap(({ plan: { corners } }) =>
    corners.flatMap((from, index): Line[] => {
      const to = cornerAfter(corners, index);
      const { x, z } = mix(from, to, 0.5);
      const key = [x, z].map((metres) => Math.round(metres * 97)).join();
      return seen.size === seen.add(key).size ? [[from, to]] : [];
    }),
  );
}

/** @param ring The wall of a round room, whose pilasters carry the ribs. */
export function addRibs(
  builder: MeshBuilder,
  room: Room,
  pitch: Pitch,
  pieces: readonly PitchPiece[],
  { beams, arches, bay }: StyleSpec,
  ring: WallSurface | undefined,
): void {
  const curved = isCurved(pitch.shape);
  const material = (curved ? (arches ?? beams) : (beams ?? arches))?.material;
  if (!material) return;
  const sloping = pieces.filter(({ facet }) => facet);
  const addRib = ([from, to]: Line, { half, depth }: typeof RIB, under: readonly PitchPiece[]): void => {
    const direction = normalise(flatten(subtract(to, from)));
    const sideways = cross(direction, UP);
    // A line along a crease is moved off it, so that only one of the two facets takes it.
    const through = addScaled(from, sideways, 1e-4);
    under.forEach(({ plan, bottom }) => {
      const [enter, leave] = intervalInPlan(plan, through, direction) ?? [0, 0];
      const ends = [Math.max(0, enter), Math.min(leave, flatDistance(from, to))];
      if (ends[1] - ends[0] < 0.02) return;
      const [start, end] = ends.map((metres) => pointOn(bottom, addScaled(through, direction, metres)));
      const grain = normalise(subtract(end, start));
      const block = new WallSurface(builder, surfaceFrame(start, grain, cross(grain, sideways)), 0, 0);
      // Widths differ a little, so that the sides of two blocks that overlap at a bend are not in one plane.
      const width = half + 0.006 * block.random();
      const outline = rectOutline(surfaceRect(-width, 0, width, distance(start, end)));
      block.block(outline, depth, { ...block.variedStyle(material), grain }, -SUNK);
    });
  };

  const base = pitchBase(room.outline, room.yaw, pitch);
  if (isPointed(pitch.shape)) {
    const crown = middleOfPrism(base);
    const feet = ring ? ring.bayLines(bay).map((x) => flatten(ring.worldPoint(x, 0))) : base.corners;
    for (const foot of feet) addRib([foot, crown], RIB, sloping);
    const isClosed = sloping.some(({ plan }) => plan.corners.some((corner) => flatDistance(corner, crown) < 0.01));
    const sunk = curved ? 0 : (0.35 * pitch.rise) / flatDistance(feet[0], crown);
    if (isClosed) addBoss(builder, atHeight(crown, room.bounds.max.y), 0.45, RIB.depth + 0.06 + sunk, material);
    if (ring || curved) return;
  }
  const facets = [...new Set(sloping.flatMap(({ facet }) => facet ?? []))];
  if (!curved && !isPointed(pitch.shape)) for (const crease of creasesOf(facets)) addRib(crease, RIB, sloping);
  for (const facet of facets) {
    const under = sloping.filter((piece) => piece.facet === facet);
    const { x, z, offset } = facet.eaves;
    const [outward, along] = [vec(x, 0, z), vec(z, 0, -x)];
    const extent = base.corners.map((corner) => dot(corner, along));
    const bays = divide(Math.min(...extent), Math.max(...extent), bay);
    const perBay = curved || !beams?.joists ? 1 : Math.max(1, Math.round((bays[1] - bays[0]) / RAFTER_SPACING));
    const reach = offset - Math.min(...base.corners.map((corner) => dot(corner, outward)));
    const stations = divide(bays[0], bays[bays.length - 1], (bays[1] - bays[0]) / perBay).slice(0, -1);
    stations.forEach((station, index) => {
      const foot = addScaled(vec(x * offset, 0, z * offset), along, station);
      if (index > 0) addRib([foot, addScaled(foot, outward, -reach)], index % perBay === 0 ? RIB : RAFTER, under);
    });
  }
}
