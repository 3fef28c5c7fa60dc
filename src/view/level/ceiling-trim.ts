import type { StyleSpec } from '../../content/art/styles.ts';
import { smallestRectangle } from '../../space/math/oriented-rectangle.ts';
import { middleOfPrism } from '../../space/math/prism.ts';
import {
  UP,
  addScaled,
  atHeight,
  cross,
  flatDistance,
  mix,
  normalise,
  scale,
  subtract,
  vec,
  type Vec,
} from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { CeilingChord, CeilingPlan } from './ceiling-plan.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import {
  divide,
  pairs,
  rectOutline,
  surfaceFrame,
  surfaceRect,
  surfaceToWorld,
  type SurfaceOutline,
  type SurfacePoint,
} from './surface-frame.ts';
import { WallSurface } from './wall-surface.ts';
import { HEADROOM } from './wall-trim.ts';

/** The width of a beam, and the width and radial thickness of an arch, in metres. */
const BEAM_WIDTH = 0.24;
const ARCH_WIDTH = 0.36;
const ARCH_RING = 0.26;
const DOWN = vec(0, -1, 0);

/** Where the timbers and arches of one ceiling lie. */
interface CeilingLayout {
  /** The lines of the beams and arches. */
  readonly main: readonly CeilingChord[];
  /** The lines that cross those, about `spacing` metres apart. */
  crossing(spacing: number): CeilingChord[];
  /** Where the main lines meet, in a round room. */
  readonly hub?: Vec;
}

/** The main lines cross the shorter span, between the bays. */
function parallelLayout(plan: CeilingPlan, { outline, yaw }: Room, bay: number): CeilingLayout {
  const { origin, along, across, length, span } = smallestRectangle(outline, yaw);
  const lines = (step: Vec, extent: number, spacing: number, direction: Vec): CeilingChord[] =>
    divide(0, extent, spacing)
      .slice(1, -1)
      .flatMap((metres) => plan.chordsOn(addScaled(origin, step, metres), direction));
  return { main: lines(along, length, bay, across), crossing: (spacing) => lines(across, span, spacing, along) };
}

/** The main lines are diameters from pilaster to pilaster, and the others are rings. */
function radialLayout(plan: CeilingPlan, room: Room, ring: WallSurface, bay: number): CeilingLayout {
  const hub = atHeight(middleOfPrism(room.parts[0]), plan.level);
  const feet = ring.bayLines(bay).map((x) => atHeight(ring.worldPoint(x, 0), plan.level));
  const towards = (from: Vec, to: Vec): Vec => normalise(subtract(to, from));
  const radius = Math.min(...feet.map((foot) => flatDistance(foot, hub)));
  const crossing = (spacing: number): CeilingChord[] =>
    divide(0, 1, spacing / radius)
      .slice(1, -1)
      .flatMap((fraction) =>
        feet.flatMap((foot, index) => {
          const [from, to] = [foot, feet[(index + 1) % feet.length]].map((end) => mix(hub, end, fraction));
          return plan.chordsOn(from, towards(from, to), 0, flatDistance(from, to));
        }),
      );
  const main = feet.slice(0, feet.length / 2).flatMap((foot) => plan.chordsOn(hub, towards(hub, foot)));
  return { main, crossing, hub: plan.chordsOn(hub, vec(1, 0, 0), -0.4, 0.4)[0]?.length > 0.79 ? hub : undefined };
}

/**
 * Adds the beams and arches of a flat ceiling.
 * @param ring The wall of a round room.
 */
export function addCeilingTrim(
  builder: MeshBuilder,
  plan: CeilingPlan,
  room: Room,
  style: StyleSpec,
  ring: WallSurface | undefined,
): void {
  if (!style.beams && !style.arches) return;
  const height = plan.level - room.bounds.min.y;
  const layout = ring ? radialLayout(plan, room, ring, style.bay) : parallelLayout(plan, room, style.bay);
  addBeams(builder, plan, layout, height, style);
  const { arches } = style;
  if (!arches || height - ARCH_RING < HEADROOM) return;
  builder.shadowless(() => {
    const built = layout.main.filter((chord) => addArch(builder, plan, chord, height, arches.material, room.walls));
    if (layout.hub && built.length > 1) addBoss(builder, layout.hub, 0.55, ARCH_RING + 0.1, arches.material);
  });
}

/** Adds a turned block that hides the joint where beams or ribs meet. */
export function addBoss(builder: MeshBuilder, origin: Vec, radius: number, depth: number, material: string): void {
  const profile: SurfaceOutline = [
    [0, -depth - 0.12],
    [0.3, -depth - 0.08],
    [0.45, -depth],
    [0.85, -depth],
    [1, -depth + 0.06],
    [1, 0],
  ];
  builder.lathe({ origin, x: vec(radius, 0, 0), y: UP, z: vec(0, 0, radius) }, profile, 12, { material });
}

function addBeams(
  builder: MeshBuilder,
  plan: CeilingPlan,
  layout: CeilingLayout,
  height: number,
  { beams, bay }: StyleSpec,
): void {
  const depth = Math.min(0.32, height - HEADROOM);
  if (!beams || depth < 0.08) return;
  const { material } = beams;
  const addTimber = (chord: CeilingChord, half: number, drop: number): void => {
    const under = new WallSurface(builder, surfaceFrame(chord.start, chord.direction, DOWN), 0, chord.length);
    // The frame's x points to the left of the chord.
    const [left, right] = [plan.endsBeside(chord, half), plan.endsBeside(chord, -half)];
    const outline: SurfaceOutline = [
      [-half, left[0]],
      [half, right[0]],
      [half, right[1]],
      [-half, left[1]],
    ];
    under.block(outline, drop, { ...under.variedStyle(material), grain: chord.direction });
  };
  for (const chord of layout.main) {
    addTimber(chord, BEAM_WIDTH / 2, beams.joists ? depth : depth * 0.6);
    const span = chord.length;
    const reach = Math.min(beams.braces, span / 3, height - HEADROOM - 0.2);
    const supports = reach < 0.45 ? [] : plan.supportsOf(chord);
    if (supports.includes(undefined)) continue;
    sectionsAlong(builder, chord).forEach((section, facing) => {
      for (const end of [0, 1].filter((which) => (supports[which] ?? 0) > reach + 0.2)) {
        const along = (metres: number): number => (end === facing ? metres : span - metres);
        section.strut([along(0), -reach - 0.15], [along(reach), -0.15], 0.15, 0.07, material);
      }
    });
  }
  if (layout.hub) addBoss(builder, layout.hub, 0.45, depth + 0.03, material);
  // Without joists, beams also run the other way, and make coffers.
  const [spacing, half, drop] = beams.joists ? [0.62, 0.055, 0.42] : [bay, BEAM_WIDTH / 2, 0.56];
  for (const chord of layout.crossing(spacing)) addTimber(chord, half, depth * drop);
}

/** Adds an arch under a chord, and returns whether it has the walls to spring from. */
function addArch(
  builder: MeshBuilder,
  plan: CeilingPlan,
  chord: CeilingChord,
  height: number,
  material: string,
  infill: string,
): boolean {
  // The arch is as long as its longer face, so that it leaves no gap at a slanting wall.
  const ends = [1, -1].map((side) => plan.endsBeside(chord, (side * ARCH_WIDTH) / 2));
  const first = Math.min(ends[0][0], ends[1][0]);
  const span = Math.max(ends[0][1], ends[1][1]) - first;
  // An arch leans on the wall, so it may spring from a little below head height. Over an opening it is flatter.
  const tallest = Math.min(height - HEADROOM + 0.3, span / 2);
  const rise = Math.min(tallest, ...plan.supportsOf(chord).map((support) => support ?? 0)) - ARCH_RING;
  if (rise < 0.15 || span - chord.length > ARCH_WIDTH) return false;
  const stones = 2 * Math.round(span / 0.7) + 1;
  const curve = (fraction: number, out: number): SurfacePoint => {
    const angle = Math.PI * (0.12 + 0.76 * fraction);
    const across = Math.cos(angle) / Math.cos(Math.PI * 0.12);
    const up = (Math.sin(angle) - Math.sin(Math.PI * 0.12)) / (1 - Math.sin(Math.PI * 0.12));
    return [span / 2 - across * (span / 2 + out * 0.6), -ARCH_RING - rise + up * rise + out * Math.sin(angle)];
  };
  const { start, direction } = chord;
  const sections = sectionsAlong(builder, { start: addScaled(start, direction, first), direction, length: span });
  const inside = ([along, up]: SurfacePoint): SurfacePoint => [Math.min(span, Math.max(0, along)), up];
  for (const [from, to] of pairs(divide(0, 1, 1 / stones))) {
    const [right, left] = [inside(curve(to, ARCH_RING)), inside(curve(from, ARCH_RING))];
    const stone: SurfaceOutline = [curve(from, 0), curve(to, 0), right, left];
    const faceStyle = sections[0].variedStyle(material);
    sections[0].block(stone, ARCH_WIDTH / 2, faceStyle);
    sections[1].block(
      stone.map(([along, up]): SurfacePoint => [span - along, up]).toReversed(),
      ARCH_WIDTH / 2,
      faceStyle,
    );
    for (const section of sections) {
      const spandrel = [left, right, ...rectOutline(surfaceRect(left[0], 0, right[0], 0)).slice(2)];
      builder.polygon(
        spandrel.map(([along, up]) => surfaceToWorld(section.frame, along, up, ARCH_WIDTH / 2 - 0.04)),
        { material: infill },
      );
    }
  }
  return true;
}

/** The two faces of the vertical section along a chord. The first runs the same way. On both, y is 0 at the ceiling. */
function sectionsAlong(builder: MeshBuilder, { start, direction, length }: CeilingChord): WallSurface[] {
  const facing = cross(direction, UP);
  return [
    surfaceFrame(start, UP, facing),
    surfaceFrame(addScaled(start, direction, length), UP, scale(facing, -1)),
  ].map((section) => new WallSurface(builder, section, length, 0));
}
