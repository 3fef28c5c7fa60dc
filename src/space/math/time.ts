export const TICKS_PER_SECOND = 60;
/** Seconds. */
export const TICK = 1 / TICKS_PER_SECOND;
/** m/s². */
export const GRAVITY = 9.81;

export function toTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}
