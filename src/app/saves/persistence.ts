import type { Durability } from './byte-store.ts';

const EVICTABLE = 'The browser has not promised to keep these saves. Export those that matter.';
const EPHEMERAL = 'Inside another site’s page, the browser may forget saves when it closes. Export those that matter.';

/** Asks the browser not to evict the page's storage, and remembers the answer. */
export class Persistence implements Durability {
  private isGranted = false;
  private hasAsked = false;

  /**
   * @param manager It is missing on a page that is served by plain HTTP.
   * @param isFramed Safari keeps the storage of another site's iframe only until it quits.
   * @param whenIdle Runs a task at once, or when it would no longer interrupt play.
   */
  constructor(
    private readonly manager: Pick<StorageManager, 'persist' | 'persisted'> | undefined,
    private readonly isFramed: boolean,
    private readonly whenIdle = (task: () => void): void => task(),
  ) {
    this.recordAnswer(manager?.persisted());
  }

  get isEphemeral(): boolean {
    return this.isFramed && !this.isGranted;
  }

  get warning(): string | undefined {
    if (this.isGranted) return undefined;
    return this.isFramed ? EPHEMERAL : EVICTABLE;
  }

  /** Firefox prompts the player, so the request is put off until the first save. No save waits for the answer. */
  onSaved(): void {
    if (!this.hasAsked && !this.isGranted) this.whenIdle(() => this.recordAnswer(this.manager?.persist()));
    this.hasAsked = true;
  }

  /** In a sandboxed iframe the promise rejects, which counts as a refusal. */
  private recordAnswer(answer: Promise<boolean> | undefined): void {
    void answer?.catch(() => false).then((isGranted) => (this.isGranted ||= isGranted));
  }
}
