/** Browsers round their timestamps, so a frame may seem this many milliseconds early. */
const TOLERANCE_MS = 2;

/** Picks which of the display's frames to use, so that their mean rate stays within a cap. */
export class FrameLimiter {
  private due = -Infinity;

  /**
   * @param now The frame's timestamp in milliseconds.
   * @param period The minimum mean time between frames, in milliseconds. 0 admits every frame.
   */
  admits(now: number, period: number): boolean {
    if (period > 0 && now < this.due - TOLERANCE_MS) return false;
    // Keeping to the schedule gives 60 frames a second on a 144 Hz display. A whole missed period is not made up.
    this.due = (now - this.due < period ? this.due : now) + period;
    return true;
  }
}
