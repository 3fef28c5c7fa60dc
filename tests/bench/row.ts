/** One implementation of a benchmark: ours, or a baseline. */
export interface Contender {
  /** Runs before each round, and is not timed. */
  prepare?(): void;
  /** The timed work. It returns an answer, which must be the same for all contenders. */
  run(): unknown;
  /** Runs after the timed work. If present, it supplies the answer instead. */
  answer?(): unknown;
}

export interface Result {
  readonly ratio: number;
  /** The median milliseconds for a round, and any further figures. */
  readonly notes: string;
}

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
export const median = (values: number[]) => quantile(values, 0.5);
export const figure = (value: number) => Number(value.toPrecision(3));

/** The median, over interleaved rounds, of the best baseline's time ÷ ours. The first third of the rounds warm up. */
export function race(rounds: number, ours: Contender, baselines: Record<string, Contender>): Result {
  const all = Object.entries({ ours, ...baselines }).map(([name, contender]) => ({ name, contender, times: [] }));
  for (let round = 0; round < rounds; round++) {
    const answers = new Map();
    // The contenders take turns to go first, so that each pays equally for the others' garbage.
    for (const { name, contender, times } of all.map((_, place) => all[(place + round) % all.length])) {
      contender.prepare?.();
      const began = performance.now();
      const answer = contender.run();
      if (round >= rounds / 3) times.push(performance.now() - began);
      answers.set(name, JSON.stringify(contender.answer ? contender.answer() : answer));
    }
    if (new Set(answers.values()).size > 1 || answers.get('ours') === undefined)
      throw new Error(`The answers differ: ${[...answers].map((each) => each.join(' ').slice(0, 300)).join('; ')}`);
  }
  const [own, ...others] = all;
  const [best] = others.toSorted((a, b) => median(a.times) - median(b.times));
  return {
    ratio: median(own.times.map((time, round) => best.times[round] / time)),
    notes: all.map(({ name, times }) => `${name} ${figure(median(times))} ms`).join(', '),
  };
}

/** The milliseconds that some work takes. On a busy machine, the clock also counts the time of other processes. */
export function cpuTime(work: () => void): number {
  const [clock, cpu] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(cpu);
  return Math.min(performance.now() - clock, (user + system) / 1000);
}
