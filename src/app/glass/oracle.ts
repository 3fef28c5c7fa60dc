import { diff, type Moment } from '../../ecs/index.ts';
import type { Command } from '../../game/command.ts';
import type { Question } from '../../game/glass/seer.ts';
import type { Vision } from '../../game/glass/vision.ts';
import type { Briefing } from '../../plugin/briefing.ts';

/** The page's end of the worker. It takes one question at a time, and never makes a frame wait. */
export class Oracle {
  /** Why it will answer no more. */
  failure: string | undefined;
  private readonly worker = new Worker(new URL('./seer-worker.ts', import.meta.url), { type: 'module' });
  private onAnswer: ((vision: Vision) => void) | undefined;
  /** The world that the worker holds. */
  private known: Moment | undefined;

  constructor() {
    this.worker.addEventListener('message', ({ data }: MessageEvent<Vision>) => {
      this.onAnswer?.(data);
      this.onAnswer = undefined;
    });
    this.worker.addEventListener('error', (event) => {
      // Left alone, it would go on to the page, and stop the game.
      event.preventDefault();
      this.failure = event.message || 'Its script could not be loaded.';
      this.worker.terminate();
    });
  }

  get ready(): boolean {
    return this.known !== undefined && !this.onAnswer && this.failure === undefined;
  }

  /** For each level, before any question about it. */
  brief(briefing: Briefing, origin: Moment): void {
    this.known = origin;
    this.worker.postMessage(briefing, {});
  }

  ask(now: Moment, present: Command, glance: boolean, onAnswer: (vision: Vision) => void): void {
    const question: Question = { delta: diff(this.known ?? now, now), present, glance };
    this.worker.postMessage(question, {});
    this.known = now;
    this.onAnswer = onAnswer;
  }
}
