// Deterministic maths, with angles in degrees. JavaScript engines differ in the last bits of Math.sin and similar
// functions, which would break replays. These versions are power series that use only exactly rounded operations.

const RADIANS_PER_DEGREE = Math.PI / 180;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** Moves `value` towards `goal` by at most `step`. */
export function approach(value: number, goal: number, step: number): number {
  return value < goal ? Math.min(goal, value + step) : Math.max(goal, value - step);
}

/** Wraps an angle to the range from -180 up to 180. */
export function wrapAngle(degrees: number): number {
  return degrees - 360 * Math.floor((degrees + 180) / 360);
}

export function turnTowards(angle: number, goal: number, step: number): number {
  return wrapAngle(angle + clamp(wrapAngle(goal - angle), -step, step));
}

/** The sine. It is exact at right angles, so that a box rotated by one stays axis-aligned. */
export function sin(degrees: number): number {
  const wrapped = wrapAngle(degrees);
  const folded = wrapped > 90 ? 180 - wrapped : wrapped < -90 ? -180 - wrapped : wrapped;
  if (Math.abs(folded) === 90) return Math.sign(folded);
  const x = folded * RADIANS_PER_DEGREE;
  let sum = 1;
  for (let power = 21; power > 1; power -= 2) sum = 1 - (sum * x * x) / (power * (power - 1));
  return x * sum;
}

export function cos(degrees: number): number {
  return sin(degrees + 90);
}

/** The arctangent of a ratio from 0 to 1. Halving the angle twice makes the series converge quickly. */
function atanOfFraction(ratio: number): number {
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const x = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let power = 21; power > 0; power -= 2) sum = 1 / power - sum * x * x;
  return (4 * x * sum) / RADIANS_PER_DEGREE;
}

export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  if (rise === 0 && run === 0) return 0;
  const acute = rise <= run ? atanOfFraction(rise / run) : 90 - atanOfFraction(run / rise);
  const upper = x < 0 ? 180 - acute : acute;
  return y < 0 ? -upper : upper;
}

const LOG10_OF_E = 0.4342944819032518;

/** The base-10 logarithm of a positive number. */
export function log10(value: number): number {
  let decades = 0;
  let rest = value;
  for (; rest > 3.2 && decades < 400; rest /= 10) decades++;
  for (; rest < 0.32 && decades > -400; rest *= 10) decades--;
  const x = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let power = 45; power > 0; power -= 2) sum = 1 / power + sum * x * x;
  return decades + 2 * x * sum * LOG10_OF_E;
}
