import type { Problem } from '../../../content/problems.ts';
import type { WorkerInit } from '../../../plugin/worker-init.ts';

/** Milliseconds. Edits come in runs, and only the last of a run is worth judging. */
const CALM = 400;

/** Looks for faults of design in a worker, since that walks every patrol. */
export class Checker {
  /** Of the last level that it was given; none while it works on that. */
  warnings: readonly Problem[] | undefined = [];
  failure: string | undefined;
  private readonly worker = new Worker(new URL('./checker-worker.ts', import.meta.url), { type: 'module' });
  private wanted: WorkerInit | undefined;
  private asked: WorkerInit | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onChange: () => void) {
    const conclude = (warnings: readonly Problem[], failure?: string): void => {
      const isLatest = this.asked === this.wanted;
      this.asked = undefined;
      if (!isLatest) return this.check(this.wanted);
      Object.assign(this, { warnings, failure });
      onChange();
    };
    this.worker.addEventListener('message', ({ data }: MessageEvent<Problem[]>) => conclude(data));
    this.worker.addEventListener('error', (event) => {
      // Left alone, it would go on to the page, and stop the editor.
      event.preventDefault();
      conclude([], event.message || 'its script could not be loaded.');
    });
  }

  /** @param level None while it has errors. */
  check(level: WorkerInit | undefined): void {
    this.wanted = level;
    this.warnings = level ? undefined : [];
    clearTimeout(this.timer);
    if (level) this.timer = setTimeout(() => this.asked ?? this.worker.postMessage((this.asked = level), {}), CALM);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.worker.terminate();
  }
}
