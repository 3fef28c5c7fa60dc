export const TICKS_PER_SECOND = 60;
/** The length of a tick, in seconds. */
export const TICK = 1 / TICKS_PER_SECOND;
/** The acceleration of gravity, in m/s². */
export const GRAVITY = 9.81;

export function toTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}
