// A liquid cell's outflows along x and z, packed into its `extra`. The low 12 bits of both come first, so that a small
// change alters only the low 24 bits, which the journal stores in half the space.

/** Micrometres of depth a step, for each unit that is stored. */
export const MOMENTUM_UNIT = 32;
const MAX_UNITS = 0x7fff;

const zigzag = (units: number): number =>
  units < 0 ? -2 * Math.max(units, -MAX_UNITS) - 1 : 2 * Math.min(units, MAX_UNITS);

/** @param x In micrometres a step, positive along the axis. It is rounded towards zero. */
export function packMomentum(x: number, z: number): number {
  const a = zigzag((x / MOMENTUM_UNIT) | 0);
  const b = zigzag((z / MOMENTUM_UNIT) | 0);
  return (a & 0xfff) | ((b & 0xfff) << 12) | ((a >> 12) << 24) | ((b >> 12) << 28);
}

/** The outflow along an axis, in micrometres a step. */
export function momentumOf(packed: number, axis: 'x' | 'z'): number {
  const stored =
    axis === 'x'
      ? (packed & 0xfff) | (((packed >>> 24) & 0xf) << 12)
      : ((packed >>> 12) & 0xfff) | ((packed >>> 28) << 12);
  return MOMENTUM_UNIT * (stored & 1 ? -((stored + 1) >> 1) : stored >> 1);
}
