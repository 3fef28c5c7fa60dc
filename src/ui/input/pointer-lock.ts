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
  private retry: number | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly handlers: LockHandlers,
  ) {
    document.addEventListener('pointerlockchange', () => {
      if (this.held) this.refused = false;
      if (this.wanted && !this.held) handlers.onLost();
      // A lock may be granted after the game has been paused again.
      else if (!this.wanted && this.held) document.exitPointerLock();
    });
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
    if (this.held) document.exitPointerLock();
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
