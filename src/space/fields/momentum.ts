// A liquid cell's outflows along x and z, packed into its `extra`. The low 6 bits of both come first, and then the
// next 6, so that a small change alters only low bits, which the journal stores in less space.

/** Micrometres of depth a step, for each unit that is stored. */
export const MOMENTUM_UNIT = 32;
const MAX_UNITS = 0x7fff;

const zigzag = (units: number): number =>
  units < 0 ? -2 * Math.max(units, -MAX_UNITS) - 1 : 2 * Math.min(units, MAX_UNITS);

/** @param x In micrometres a step, positive along the axis. It is rounded towards zero. */
export function packMomentum(x: number, z: number): number {
  const a = zigzag((x / MOMENTUM_UNIT) | 0);
  const b = zigzag((z / MOMENTUM_UNIT) | 0);
  const lowest = (a & 0x3f) | ((b & 0x3f) << 6);
  const middle = ((a >> 6) & 0x3f) | (b & 0xfc0);
  return lowest | (middle << 12) | ((a >> 12) << 24) | ((b >> 12) << 28);
}

/** The outflow along an axis, in micrometres a step. */
export function momentumOf(packed: number, axis: 'x' | 'z'): number {
  const own = axis === 'x' ? packed : packed >>> 6;
  const highest = axis === 'x' ? (packed >>> 24) & 0xf : packed >>> 28;
  const stored = (own & 0x3f) | ((own >>> 6) & 0xfc0) | (highest << 12);
  return MOMENTUM_UNIT * (stored & 1 ? -((stored + 1) >> 1) : stored >> 1);
}
