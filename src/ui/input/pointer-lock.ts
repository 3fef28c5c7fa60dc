/** After Escape, Chromium refuses a new lock for 1.25 s. */
const RETRY_MS = 1300;

interface LockHandlers {
  /** The browser keeps the Escape that ends a lock to itself, so this is the only sign of it. */
  onLost(): void;
  onRefused(): void;
}

/** Captures the mouse. Play never waits for it: meanwhile the mouse steers while it is over the page. */
export class PointerLock {
  /** Two requests in a row have failed, and none has been granted since. */
  refused = false;
  private wanted = false;
  /** The page has let the lock go, and has yet to hear of it. */
  private leaving = false;
  private retry: number | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly handlers: LockHandlers,
  ) {
    document.addEventListener('pointerlockchange', () => this.followChange());
  }

  get held(): boolean {
    return document.pointerLockElement === this.element;
  }

  /** Call it from a click or a key press. */
  request(): void {
    this.wanted = true;
    if (this.held) return;
    this.ask().catch(() => {
      if (this.wanted) this.retry ??= window.setTimeout(() => void this.askAgain(), RETRY_MS);
    });
  }

  release(): void {
    this.wanted = false;
    clearTimeout(this.retry);
    this.retry = undefined;
    if (!this.held) return;
    this.leaving = true;
    document.exitPointerLock();
  }

  private followChange(): void {
    const { leaving } = this;
    this.leaving = false;
    if (this.held) {
      this.refused = false;
      // A lock may be granted after the game has been paused again.
      if (!this.wanted) this.release();
    } else if (this.wanted) {
      // The news of a release may come after the next request, as when the notebook is opened and shut in one frame.
      if (leaving) this.request();
      else this.handlers.onLost();
    }
  }

  private async askAgain(): Promise<void> {
    this.retry = undefined;
    try {
      if (!this.held) await this.ask();
    } catch {
      if (!this.wanted || this.refused) return;
      this.refused = true;
      this.handlers.onRefused();
    }
  }

  private async ask(): Promise<void> {
    try {
      await this.element.requestPointerLock({ unadjustedMovement: true });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'NotSupportedError')) throw error;
      await this.element.requestPointerLock();
    }
  }
}
