/** One channel's keys. Between them it runs smoothly, and never overshoots a key, as three's cubic interpolant would. */
export class Curve {
  private readonly times: readonly number[];
  private readonly values: readonly number[];
  private readonly slopes: readonly number[] | undefined;

  /** @param period For a loop, the time after which the first key comes again. */
  constructor(times: readonly number[], values: readonly number[], linear: boolean, period?: number) {
    // A loop is written out three times, so that its ends have neighbours.
    const laps = period === undefined ? [0] : [-period, 0, period];
    this.times = laps.flatMap((lap) => times.map((time) => time + lap));
    this.values = laps.flatMap(() => values);
    this.slopes = linear ? undefined : this.times.map((_, key) => this.slopeAt(key));
  }

  at(time: number): number {
    const { times, values, slopes } = this;
    let next = 0;
    while (next < times.length && times[next] <= time) next++;
    if (next === 0) return values[0];
    const key = next - 1;
    if (next === times.length) return values[key];
    const span = times[next] - times[key];
    const share = (time - times[key]) / span;
    const rise = values[next] - values[key];
    if (!slopes) return values[key] + rise * share;
    const lean = (1 - share) * slopes[key] - share * slopes[next];
    return values[key] + rise * share * share * (3 - 2 * share) + span * share * (1 - share) * lean;
  }

  /** The harmonic mean of the slopes on either side, or level at a peak, a hold or an end. */
  private slopeAt(key: number): number {
    const { times, values } = this;
    if (key === 0 || key === times.length - 1) return 0;
    const before = (values[key] - values[key - 1]) / (times[key] - times[key - 1]);
    const after = (values[key + 1] - values[key]) / (times[key + 1] - times[key]);
    return before * after > 0 ? 2 / (1 / before + 1 / after) : 0;
  }
}
