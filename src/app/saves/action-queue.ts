import { SaveError } from '../../content/save/save-error.ts';
import type { Notice } from '../../ui/notice.tsx';
import { StorageError } from './shelf.ts';

/** Runs actions on saves one at a time, so that two loads never overlap, and turns their failures into notices. */
export class ActionQueue {
  private busy: Promise<unknown> = Promise.resolve();

  constructor(private readonly tell: (notice: Notice) => void) {}

  /**
   * Gives nothing if the action failed. An action must not ask the player anything: the answer may need a turn to save.
   * @param failure Opens the notice of a failure. With none, a failure is silent.
   */
  run<T>(failure: string | undefined, action: () => Promise<T>): Promise<T | undefined> {
    const turn = this.busy.then(action).catch((error: unknown) => {
      if (!(error instanceof SaveError || error instanceof StorageError)) throw error;
      if (failure) this.tell({ text: `${failure} ${error.message}`, bad: true });
      return undefined;
    });
    this.busy = turn;
    return turn;
  }

  /** Also shows the notice that the action gives. True if it was done. */
  async attempt(failure: string | undefined, action: () => Promise<string | Notice>): Promise<boolean> {
    const notice = await this.run(failure, action);
    if (notice) this.tell(typeof notice === 'string' ? { text: notice } : notice);
    return notice !== undefined;
  }
}
