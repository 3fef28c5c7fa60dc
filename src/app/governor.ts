/** Shares of the full resolution, along each side. */
const SCALES = [1, 0.85, 0.7, 0.6, 0.5];
/** Milliseconds of frames that are judged together. */
const SPAN = 1000;
/** Milliseconds a frame: under 45 frames a second, and over 57. */
const SLOW = 22;
const SWIFT = 17.5;
/** The lowest resolution must take no more than this share of the full one's time, to be worth its blur. */
const WORTH = 0.9;
/** Spans. */
const FIRST_PATIENCE = 4;
const REST = 60;

/** Lowers the resolution while frames are slow, and now and then tries a higher one. */
export class Governor {
  private step = 0;
  private times: number[] = [];
  private spent = 0;
  private atFull = Infinity;
  /** Swift spans in a row, and how many of them earn a step up. A step up that fails doubles that. */
  private calm = 0;
  private patience = FIRST_PATIENCE;
  private justRose = false;
  private resting = 0;

  get scale(): number {
    return SCALES[this.step];
  }

  /** @returns Whether the scale has changed. */
  afterFrame(milliseconds: number): boolean {
    if (milliseconds <= 0) return false;
    this.times.push(milliseconds);
    this.spent += milliseconds;
    if (this.spent < SPAN) return false;
    // The median, so that one hitch costs nothing.
    const usual = this.times.toSorted((a, b) => a - b)[this.times.length >> 1];
    const before = this.step;
    this.times = [];
    this.spent = 0;
    if (this.resting > 0) this.resting--;
    else this.judge(usual);
    this.justRose = this.step === before - 1;
    return this.step !== before;
  }

  private judge(usual: number): void {
    if (this.step === 0) this.atFull = usual;
    this.calm = usual < SWIFT ? this.calm + 1 : 0;
    if (usual > SLOW && this.step < SCALES.length - 1) {
      if (this.justRose) this.patience = Math.min(REST, 2 * this.patience);
      this.step++;
    } else if (usual > SLOW && usual > WORTH * this.atFull) {
      // Pixels are not what is slow, as on a display that is held to 30 frames a second.
      this.step = 0;
      this.resting = REST;
    } else if (this.calm >= this.patience && this.step > 0) {
      this.step--;
      this.calm = 0;
    }
  }
}
