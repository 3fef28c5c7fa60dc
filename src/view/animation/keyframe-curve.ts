/**
 * The keyframes of one channel, interpolated by a monotone cubic Hermite spline. Unlike three's cubic interpolant, it
 * never overshoots a key.
 */
export class KeyframeCurve {
  private readonly times: readonly number[];
  private readonly values: readonly number[];
  private readonly slopes: readonly number[] | undefined;

  /** @param period For a loop, the seconds after which the first key repeats. */
  constructor(times: readonly number[], values: readonly number[], linear: boolean, period?: number) {
    // A loop's keys are repeated three times, so that its first and last keys have neighbours.
    const offsets = period === undefined ? [0] : [-period, 0, period];
    this.times = offsets.flatMap((offset) => times.map((time) => time + offset));
    this.values = offsets.flatMap(() => values);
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
    const fraction = (time - times[key]) / span;
    const rise = values[next] - values[key];
    if (!slopes) return values[key] + rise * fraction;
    const tangents = (1 - fraction) * slopes[key] - fraction * slopes[next];
    return values[key] + rise * fraction * fraction * (3 - 2 * fraction) + span * fraction * (1 - fraction) * tangents;
  }

  /** The harmonic mean of the slopes on either side of a key. It is 0 at a peak, a hold or an end. */
  private slopeAt(key: number): number {
    const { times, values } = this;
    if (key === 0 || key === times.length - 1) return 0;
    const before = (values[key] - values[key - 1]) / (times[key] - times[key - 1]);
    const after = (values[key + 1] - values[key]) / (times[key + 1] - times[key]);
    return before * after > 0 ? 2 / (1 / before + 1 / after) : 0;
  }
}
