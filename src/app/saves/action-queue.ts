import { SaveError } from '../../content/save/save-error.ts';
import type { Notice } from '../../ui/notice.tsx';
import { StorageError } from './byte-store.ts';

/** Runs actions on saves one at a time, so that two loads never overlap, and turns their failures into notices. */
export class ActionQueue {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly notify: (notice: Notice) => void) {}

  /**
   * Resolves to `undefined` if the action fails. An action must not prompt the player: the answer may be to save, which
   * would wait in this queue for ever.
   * @param failure The first sentence of the notice that reports a failure. Without it, a failure is silent.
   */
  run<T>(failure: string | undefined, action: () => Promise<T>): Promise<T | undefined> {
    const result = this.queue.then(action).catch((error: unknown) => {
      if (!(error instanceof SaveError || error instanceof StorageError)) throw error;
      if (failure) this.notify({ text: `${failure} ${error.message}`, bad: true });
      return undefined;
    });
    this.queue = result;
    return result;
  }

  /** Like `run`, but shows the notice that the action returns. Resolves to whether the action succeeded. */
  async attempt(failure: string | undefined, action: () => Promise<string | Notice>): Promise<boolean> {
    const notice = await this.run(failure, action);
    if (notice) this.notify(typeof notice === 'string' ? { text: notice } : notice);
    return notice !== undefined;
  }
}
