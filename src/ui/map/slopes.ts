// The shading of stairs, ramps and spiral stairs.
import { sizeOf } from '../../space/math/box.ts';
import { polygonContains } from '../../space/math/polygon.ts';
import type { Prism } from '../../space/math/prism.ts';
import { clamp } from '../../space/math/scalar.ts';
import { ZERO, addScaled, heading, scale, subtract, yawOf, type Vec } from '../../space/math/vector.ts';
import { DIRECTIONS, type BoxSolid, type SpiralSolid } from '../../space/terrain/solids.ts';
import { clipSegment } from './clip.ts';
import { pointOnSolid } from './footprints.ts';
import { MAX_PARTS, penLoop, penStroke } from './pen.ts';

/** The distance in metres between the treads of stairs, and between the lines that run down a ramp. */
const SPACING = { stairs: 0.4, ramp: 0.8 };
const BARB = 0.45;
/** The angle in degrees between the points of an arc, and the most that the arrow on a spiral spans. */
const ARC = { step: 15, arrow: 200 };

function arrow(shaft: readonly Vec[], barb: number): string {
  const tip = shaft[shaft.length - 1];
  const yaw = yawOf(subtract(tip, shaft[shaft.length - 2]));
  const end = (side: number): Vec => addScaled(addScaled(tip, heading(yaw), -1.5 * barb), heading(yaw + 90), side);
  return penStroke(...shaft) + penStroke(end(-barb), tip, end(barb));
}

/**
 * Returns the SVG path of the part of a slope's shading that lies on one patch. Stairs also get an arrow that points up
 * them.
 */
export function slopeLines(solid: BoxSolid, patch: Prism): string {
  const { shape, rises, box } = solid;
  const quarters = DIRECTIONS.indexOf(rises);
  // The lines are spaced along `across`, and run along `along`.
  const turn = 90 * (shape === 'stairs' ? quarters : quarters + 1);
  const [across, along] = [heading(turn), heading(turn + 90)];
  const { x, z } = sizeOf(box);
  const [width, reach] = turn % 180 === 0 ? [z, x] : [x, z];
  const spacing = Math.max(shape === 'stairs' ? SPACING.stairs : SPACING.ramp, width / MAX_PARTS);
  const lines: string[] = [];
  for (let at = spacing / 2; at < width; at += spacing) {
    const [from, to] = [-reach, reach].map((end) =>
      pointOnSolid(solid, addScaled(scale(across, at - width / 2), along, end)),
    );
    const ends = clipSegment(from, to, patch);
    if (ends.length > 0) lines.push(penStroke(...ends));
  }
  if (shape === 'stairs' && polygonContains(patch.corners, pointOnSolid(solid, ZERO)))
    lines.push(
      arrow(
        [-2 * BARB, 2 * BARB].map((metres) => pointOnSolid(solid, scale(across, metres))),
        BARB,
      ),
    );
  return lines.join('');
}

/** Returns the SVG paths of a spiral stair: its outline, and its treads with an arrow that points up from a height. */
export function spiralLines(solid: SpiralSolid, level: number): { readonly outline: string; readonly treads: string } {
  const { box, turns } = solid;
  const radius = sizeOf(box).x / 2;
  const at = (degrees: number, metres: number): Vec =>
    pointOnSolid(solid, scale(heading(degrees * Math.sign(turns)), metres));
  const angles = (from: number, span: number, step: number): number[] => {
    const parts = clamp(Math.round(span / step), 1, MAX_PARTS);
    return Array.from({ length: parts + 1 }, (_, part) => from + (span * part) / parts);
  };
  const whole = 360 * Math.abs(turns);
  const [sweep, climb] = [Math.min(360, whole), Math.min(ARC.arrow, 0.8 * whole)];
  const rim = angles(0, sweep, ARC.step).map((angle) => at(angle, radius));
  const start = clamp((whole * (level - box.min.y)) / sizeOf(box).y, 0.05 * sweep, whole - climb);
  const treads = angles(0, sweep, (180 * 1.5 * SPACING.stairs) / (Math.PI * radius)).map((angle) =>
    penStroke(at(0, 0), at(angle, radius)),
  );
  return {
    outline: penLoop(...(sweep < 360 ? [at(0, 0), ...rim] : rim)),
    treads:
      treads.join('') +
      arrow(
        angles(start, climb, ARC.step).map((angle) => at(angle, 0.62 * radius)),
        Math.min(BARB, radius / 6),
      ),
  };
}
