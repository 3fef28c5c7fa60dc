/** Counts. No hand goes from rest to this in one event. */
const WILD = 500;
const MAX_SPEED_UP = 8;

/** Browsers now and then report the jump of the hidden cursor back to the middle as a movement. */
export class SpikeFilter {
  private last = 0;

  accepts(right: number, down: number): boolean {
    const size = Math.hypot(right, down);
    const wild = size > WILD && size > this.last * MAX_SPEED_UP;
    this.last = size;
    return !wild;
  }
}

/** Pixels. A wheel's notch is at least this, and a trackpad sends many small parts of it. */
const NOTCH = 48;

export type WheelTurn = Pick<WheelEvent, 'deltaX' | 'deltaY' | 'deltaMode' | 'shiftKey'>;

export function wheelPixels({ deltaX, deltaY, deltaMode, shiftKey }: WheelTurn): number {
  // With Shift down, for running, browsers turn the wheel sideways.
  const turned = deltaY || (shiftKey ? deltaX : 0);
  // Any mode but 0 counts in lines or pages.
  return deltaMode === 0 ? turned : turned * NOTCH;
}

export class WheelNotches {
  private travelled = 0;

  /** One step at most for an event, since a notch is anything from 50 to 150 pixels. */
  add(turn: WheelTurn): 1 | -1 | undefined {
    const pixels = wheelPixels(turn);
    this.travelled = pixels * this.travelled < 0 ? pixels : this.travelled + pixels;
    if (Math.abs(this.travelled) < NOTCH) return undefined;
    this.travelled = 0;
    return pixels > 0 ? 1 : -1;
  }
}
