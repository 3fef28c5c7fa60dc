import type { Probe } from '../../rules/stage.ts';
import { TICKS_PER_SECOND } from '../../space/math/time.ts';

/** The name of the row for the deliveries that are processed between systems. */
const RECEPTRONS = '(receptrons)';
const TICKS_KEPT = TICKS_PER_SECOND;

/** Times are in milliseconds per tick. */
interface Timing {
  readonly name: string;
  readonly mean: number;
  readonly worst: number;
}

/** Measures each system's time over the latest ticks, counting from the end of the previous system. */
export class SystemProfiler implements Probe {
  private readonly ticks: ReadonlyMap<string, number>[] = [];
  private laps = new Map<string, number>();
  private lastLap = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  get tickCount(): number {
    return this.ticks.length;
  }

  beforeSystems(): void {
    this.lastLap = this.now();
  }

  afterSystem(name: string): void {
    this.lap(name);
  }

  afterReaction(): void {
    this.lap(RECEPTRONS);
  }

  afterTick(): void {
    if (this.ticks.push(this.laps) > TICKS_KEPT) this.ticks.shift();
    this.laps = new Map();
  }

  /** Slowest first. */
  systems(): Timing[] {
    const names = new Set(this.ticks.flatMap((laps) => [...laps.keys()]));
    return [...names].map((name) => this.time(name, (laps) => laps.get(name) ?? 0)).toSorted((a, b) => b.mean - a.mean);
  }

  total(): Timing {
    return this.time('all', (laps) => sum([...laps.values()]));
  }

  private lap(name: string): void {
    const now = this.now();
    this.laps.set(name, (this.laps.get(name) ?? 0) + now - this.lastLap);
    this.lastLap = now;
  }

  private time(name: string, of: (laps: ReadonlyMap<string, number>) => number): Timing {
    const times = this.ticks.map(of);
    return { name, mean: sum(times) / times.length, worst: Math.max(...times) };
  }
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);
