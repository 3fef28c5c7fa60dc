import type { Durability } from './shelf.ts';

const EVICTABLE = 'The browser has not promised to keep these saves. Export those that matter.';
const FLEETING = 'Inside another site’s page, the browser may forget saves when it closes. Export those that matter.';

/** Asks the browser not to evict the page's storage, and knows what it answered. */
export class Persistence implements Durability {
  private isGranted = false;
  private hasAsked = false;

  /**
   * @param manager Missing on a page that is served by plain HTTP.
   * @param isFramed Safari keeps the storage of another site's iframe only until it quits.
   * @param whenIdle Runs a task at once, or when it would no longer interrupt play.
   */
  constructor(
    private readonly manager: Pick<StorageManager, 'persist' | 'persisted'> | undefined,
    private readonly isFramed: boolean,
    private readonly whenIdle = (task: () => void): void => task(),
  ) {
    this.follow(manager?.persisted());
  }

  get isFleeting(): boolean {
    return this.isFramed && !this.isGranted;
  }

  get warning(): string | undefined {
    if (this.isGranted) return undefined;
    return this.isFramed ? FLEETING : EVICTABLE;
  }

  /** Firefox puts the question to the player, so it waits for the first save, and no save waits for the answer. */
  onSaved(): void {
    if (!this.hasAsked && !this.isGranted) this.whenIdle(() => this.follow(this.manager?.persist()));
    this.hasAsked = true;
  }

  /** A sandboxed frame rejects, which is a refusal like any other. */
  private follow(answer: Promise<boolean> | undefined): void {
    void answer?.catch(() => false).then((isGranted) => (this.isGranted ||= isGranted));
  }
}
