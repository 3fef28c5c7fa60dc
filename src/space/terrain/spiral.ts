import { convexHullOf } from '../collision/convex-hull.ts';
import { Hull } from '../collision/hull.ts';
import { CYLINDER } from '../collision/polyhedra.ts';
import { fromAngles } from '../math/quaternion.ts';
import { atan2, clamp } from '../math/scalar.ts';
import { ZERO, atHeight, heading, scale, vec } from '../math/vector.ts';

/** The dimensions of a spiral stair. */
export interface Spiral {
  readonly radius: number;
  readonly height: number;
  readonly turns: number;
  readonly steps: number;
}

/** The thickness in metres of a tread at its back edge. Its underside slopes down from there to the tread below. */
export const TREAD_THICKNESS = 0.06;
/** Each tread runs this many degrees under the next, so that no ray passes between them. */
const LAP = 0.1;
/** The longest chord of a tread's outer edge, in degrees. */
const MAX_CHORD = 15;

export const newelRadiusOf = (radius: number): number => clamp(0.08 * radius, 0.08, 0.3);

/** The height in metres that is clear for a walker of some radius, on the outer edge of a stair of several turns. */
export function spiralHeadroom({ radius, height, turns, steps }: Spiral, walkerRadius: number): number {
  // A walker stands on the highest tread under it, and meets the lowest one over it.
  const covered = (2 * atan2(walkerRadius, radius - 2 * walkerRadius)) / 360;
  return (height / Math.abs(turns)) * (1 - covered) - height / steps - TREAD_THICKNESS;
}

/** A tread whose top is at y = 0, and whose front edge runs from the origin towards -z. */
function treadHull({ radius, turns, steps }: Spiral, frontDepth: number): Hull | undefined {
  const angle = (360 * turns) / steps + LAP * Math.sign(turns);
  const chords = Math.ceil(Math.abs(angle) / MAX_CHORD);
  const points = [ZERO, vec(0, -frontDepth, 0)];
  for (let chord = 0; chord <= chords; chord++) {
    const outer = scale(heading((angle * chord) / chords), radius);
    const backDepth = Math.min(TREAD_THICKNESS, frontDepth);
    points.push(outer, atHeight(outer, ((frontDepth - backDepth) * chord) / chords - frontDepth));
  }
  const mesh = convexHullOf(points);
  return mesh && Hull.ofCorners(mesh.corners, mesh.faces);
}

/** The newel and the treads, measured from the stair's centre. */
export function spiralHulls(spiral: Spiral): Hull[] {
  const { radius, height, turns, steps } = spiral;
  const rise = height / steps;
  const newel = newelRadiusOf(radius);
  const [first, other] = [treadHull(spiral, rise), treadHull(spiral, rise + TREAD_THICKNESS)];
  const treads = Array.from({ length: steps }, (_, step) =>
    (step === 0 ? first : other)?.placed(
      vec(0, rise * (step + 1) - height / 2, 0),
      fromAngles((360 * turns * step) / steps),
    ),
  );
  return [new Hull(CYLINDER, ZERO, vec(newel, height / 2, newel)), ...treads.filter((each) => each !== undefined)];
}
