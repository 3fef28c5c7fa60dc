import type { Moment } from '../../ecs/index.ts';
import { clamp } from '../../space/math/scalar.ts';
import type { ToolHost } from '../host.ts';

const SPEEDS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1];

/** The debugger's playback controls: pause, slow motion, stepping, seeking and the marked tick. */
export class Transport {
  paused = false;
  speed = 1;
  private marked: { readonly tick: number; readonly moment: Moment } | undefined;

  constructor(private readonly host: Pick<ToolHost, 'timeline' | 'step' | 'seek'>) {}

  get timeScale(): number {
    return this.paused ? 0 : this.speed;
  }

  get tick(): number {
    return this.host.timeline.game.tick;
  }

  /** The marked tick, or undefined once the history has dropped or rewritten it. */
  get mark(): number | undefined {
    const { marked, host } = this;
    return marked && host.timeline.momentAt(marked.tick) === marked.moment ? marked.tick : undefined;
  }

  toggleMark(): void {
    const { tick, mark, host } = this;
    this.marked = mark === tick ? undefined : { tick, moment: host.timeline.momentAt(tick) };
  }

  changeSpeed(steps: number): void {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
  }

  /** Pauses, and seeks to the nearest tick that the history contains. */
  seek(tick: number): void {
    const { oldest, newest } = this.host.timeline;
    const clamped = clamp(tick, oldest, newest);
    this.paused = true;
    if (clamped !== this.tick) this.host.seek(clamped);
  }

  /** Advances one tick. Inside the recorded history it seeks, so that the later ticks are kept. */
  stepForward(): void {
    this.paused = true;
    if (this.tick < this.host.timeline.newest) this.seek(this.tick + 1);
    else this.host.step();
  }

  reset(): void {
    [this.paused, this.speed] = [false, 1];
  }
}
