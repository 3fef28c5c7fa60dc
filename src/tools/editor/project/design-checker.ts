import type { Problem } from '../../../content/problems.ts';
import type { WorkerInit } from '../../../plugin/worker-init.ts';

/** Debounce delay in milliseconds, so that only the last of a burst of edits is linted. */
const DEBOUNCE_MS = 400;

/** Lints the level's design in a worker, because the checks find a path for every patrol. */
export class DesignChecker {
  /** The warnings for the latest level. Undefined while that level is being linted. */
  warnings: readonly Problem[] | undefined = [];
  failure: string | undefined;
  private readonly worker = new Worker(new URL('./design-checker-worker.ts', import.meta.url), { type: 'module' });
  private latest: WorkerInit | undefined;
  private inFlight: WorkerInit | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onChange: () => void) {
    const finish = (warnings: readonly Problem[], failure?: string): void => {
      const isLatest = this.inFlight === this.latest;
      this.inFlight = undefined;
      if (!isLatest) return this.check(this.latest);
      Object.assign(this, { warnings, failure });
      onChange();
    };
    this.worker.addEventListener('message', ({ data }: MessageEvent<Problem[]>) => finish(data));
    this.worker.addEventListener('error', (event) => {
      // Otherwise the error would propagate to the page, and stop the editor.
      event.preventDefault();
      finish([], event.message || 'its script could not be loaded.');
    });
  }

  /** @param level Undefined while the level has errors. */
  check(level: WorkerInit | undefined): void {
    this.latest = level;
    this.warnings = level ? undefined : [];
    clearTimeout(this.timer);
    if (level)
      this.timer = setTimeout(() => this.inFlight ?? this.worker.postMessage((this.inFlight = level), {}), DEBOUNCE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.worker.terminate();
  }
}
