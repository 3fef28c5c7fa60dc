/** A movement of more mouse counts than this in one event, starting from rest, is not a real one. */
const SPIKE_SIZE = 500;
const MAX_SPEED_UP = 8;

/**
 * Drops spikes in mouse movement. Browsers sometimes report the hidden cursor's jump back to the centre as a movement.
 */
export class SpikeFilter {
  private last = 0;

  accepts(right: number, down: number): boolean {
    const size = Math.hypot(right, down);
    const isSpike = size > SPIKE_SIZE && size > this.last * MAX_SPEED_UP;
    this.last = size;
    return !isSpike;
  }
}

/** The scroll distance in pixels that counts as one wheel notch. A trackpad sends it in many small parts. */
const NOTCH = 48;

export type WheelDelta = Pick<WheelEvent, 'deltaX' | 'deltaY' | 'deltaMode' | 'shiftKey'>;

export function wheelPixels({ deltaX, deltaY, deltaMode, shiftKey }: WheelDelta): number {
  // While Shift is held (to run), browsers report the wheel as horizontal.
  const turned = deltaY || (shiftKey ? deltaX : 0);
  // Any `deltaMode` other than 0 counts in lines or pages.
  return deltaMode === 0 ? turned : turned * NOTCH;
}

export class WheelNotches {
  private travelled = 0;

  /**
   * Accumulates a wheel event. It returns at most one step an event, because a notch is anything from 50 to 150 pixels.
   */
  add(turn: WheelDelta): 1 | -1 | undefined {
    const pixels = wheelPixels(turn);
    this.travelled = pixels * this.travelled < 0 ? pixels : this.travelled + pixels;
    if (Math.abs(this.travelled) < NOTCH) return undefined;
    this.travelled = 0;
    return pixels > 0 ? 1 : -1;
  }
}
