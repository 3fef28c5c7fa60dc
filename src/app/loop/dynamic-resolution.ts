import { BLURRED_SCALE, costOf, type QualityLevel } from './quality-levels.ts';

/** The target frame time in milliseconds, unless a frame cap makes it longer. */
const TARGET_PERIOD = 1000 / 60;
/** Multiples of the target period: at 60 frames a second, under 45 is slow and over 57 is fast. */
const SLOW = 1.32;
const FAST = 1.05;
/** A frame time in milliseconds. Only a rate under 20 a second is worth a scale under `BLURRED_SCALE`. */
const UNPLAYABLE = 52;
/** Frames are judged together in a window of at least this many milliseconds, and this many frames. */
const WINDOW = 1000;
const MIN_FRAMES = 4;
/** The most frames that are left undrawn to measure the browser's own rate. The GPU's queue drains in the first two. */
const MAX_PROBE_FRAMES = 4;
/** A lower resolution must cut the full one's frame time to this share, to be kept. */
const MIN_GAIN = 0.9;
/** A step up needs this many windows with time to spare. Each later drop from that level multiplies it by `BACKOFF`. */
const INITIAL_WAIT = 2;
const BACKOFF = 4;
/** Once a level has lasted this many windows, its backoff is reset. */
const STABLE_WINDOWS = 30;

/** A trimmed mean, which leaves out the longest frames so that a hitch or two does not lower the quality. */
function trimmedMean(times: readonly number[]): number {
  const kept = times.toSorted((a, b) => a - b).slice(0, -Math.max(2, Math.floor(times.length / 10)));
  return kept.reduce((sum, time) => sum + time, 0) / kept.length;
}

/** Chooses the quality by measured frame time: it falls while frames are slow, and rises when there is time to spare. */
export class DynamicResolution {
  private index: number;
  private times: number[] = [];
  private elapsed = 0;
  /** The frame time in milliseconds that lower quality cannot improve on: the browser's own cap, or the CPU's work. */
  private floor = 0;
  /** The index of the starting level, which has the full resolution, and the last frame time measured there. */
  private readonly baseIndex: number;
  private baseFrameTime = Infinity;
  /** The slow frame time that started a probe, and the times of the probe's undrawn frames. */
  private probe: { readonly typical: number; readonly times: number[] } | undefined;
  private windowsAtLevel = 0;
  private probedAtLevel = false;
  private spareWindows = 0;
  private gainlessWindows = 0;
  /** For each level, the number of windows to wait before moving up to it. */
  private readonly waits: number[];

  /** @param capPeriod The minimum time between frames, in milliseconds, that the player's frame cap allows. */
  constructor(
    private readonly levels: readonly QualityLevel[],
    private readonly capPeriod = 0,
  ) {
    this.waits = levels.map(() => INITIAL_WAIT);
    // Antialiasing starts off, because on the slowest renderers a few frames of it take many seconds.
    this.index = levels.length > 1 && levels[0].antialiasing !== levels[1].antialiasing ? 1 : 0;
    this.baseIndex = this.index;
  }

  get level(): QualityLevel {
    return this.levels[this.index];
  }

  /**
   * Whether the next frame should be left undrawn. A slow GPU and a browser that caps the page at 30 frames a second
   * give the same frame times, and only a frame with nothing to draw tells them apart.
   */
  get isProbing(): boolean {
    return this.probe !== undefined;
  }

  /** @param drawn Whether the picture was drawn in the frame that took this long. */
  afterFrame(milliseconds: number, drawn: boolean): void {
    if (this.levels.length === 1 || milliseconds <= 0) return;
    if (!drawn) return this.continueProbe(milliseconds);
    this.times.push(milliseconds);
    this.elapsed += milliseconds;
    if (this.elapsed < WINDOW || this.times.length < MIN_FRAMES) return;
    const typical = trimmedMean(this.times);
    this.times = [];
    this.elapsed = 0;
    this.evaluateWindow(typical);
  }

  private get period(): number {
    return Math.max(TARGET_PERIOD, this.capPeriod, this.floor);
  }

  /** The longest frame time at which a level is kept. */
  private limitOf({ scale }: QualityLevel): number {
    return Math.max(SLOW * this.period, scale > BLURRED_SCALE ? 0 : UNPLAYABLE);
  }

  /** Whether another level is expected to stay within its limit, given the frame time at this one. */
  private wouldFit(other: QualityLevel, typical: number): boolean {
    return (typical * costOf(other)) / costOf(this.level) <= this.limitOf(other);
  }

  private evaluateWindow(typical: number): void {
    const { index, levels, gainlessWindows } = this;
    this.gainlessWindows = 0;
    // Frames far from the floor show that it may no longer hold.
    if (typical * SLOW < this.floor || (index <= this.baseIndex && typical > SLOW * this.floor)) this.floor = 0;
    if (index === this.baseIndex) this.baseFrameTime = typical;
    if (++this.windowsAtLevel === STABLE_WINDOWS) this.waits[index] = INITIAL_WAIT;
    if (typical > this.limitOf(this.level) && index < levels.length - 1) {
      if (typical > UNPLAYABLE) this.lower(typical);
      else this.probe = { typical, times: [] };
    } else if (index > this.baseIndex && typical > SLOW * this.period && typical > MIN_GAIN * this.baseFrameTime) {
      // The lower resolution has not helped, so the full one is restored. Waiting rules out a burst of other work.
      this.gainlessWindows = gainlessWindows + 1;
      if (this.gainlessWindows < this.waits[this.baseIndex]) return;
      this.floor = typical;
      this.moveTo(this.baseIndex);
    } else if (index > 0 && typical >= FAST * this.period && typical <= UNPLAYABLE && !this.probedAtLevel) {
      // There may be time to spare under a cap that has not been measured, such as a 50 Hz display's.
      this.probe = { typical, times: [] };
    } else if (index > 0) {
      const spare = typical < FAST * this.period || this.wouldFit(levels[index - 1], typical);
      this.spareWindows = spare ? this.spareWindows + 1 : 0;
      if (this.spareWindows >= this.waits[index - 1]) this.moveTo(index - 1);
    }
  }

  private continueProbe(milliseconds: number): void {
    if (!this.probe) return;
    const { typical, times } = this.probe;
    times.push(milliseconds);
    const uncapped = milliseconds < FAST * this.period;
    if (!uncapped && times.length < MAX_PROBE_FRAMES) return;
    this.probe = undefined;
    this.probedAtLevel = true;
    if (!uncapped) this.floor = Math.min(...times, typical);
    if (typical > this.limitOf(this.level)) this.lower(typical);
  }

  /** Goes down one level or, from an unplayable rate, straight to the first that should be playable. */
  private lower(typical: number): void {
    const { levels } = this;
    let next = this.index + 1;
    if (typical > UNPLAYABLE) while (next < levels.length - 1 && !this.wouldFit(levels[next], typical)) next++;
    this.waits[this.index] *= BACKOFF;
    this.moveTo(next);
  }

  private moveTo(index: number): void {
    this.index = index;
    this.probedAtLevel = false;
    this.times = [];
    this.elapsed = this.windowsAtLevel = this.spareWindows = this.gainlessWindows = 0;
  }
}
