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
  /** A click or a key is behind the request. Without one, a failure does not mean that the lock is forbidden. */
  private hasGesture = false;
  /** The page has let the lock go, and has yet to hear of it. */
  private leaving = false;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly handlers: LockHandlers,
  ) {
    document.addEventListener('pointerlockchange', () => this.followChange());
  }

  get held(): boolean {
    return document.pointerLockElement === this.element;
  }

  /** @param hasGesture It is called from a click or a key press. Browsers do not count Escape as one. */
  request(hasGesture = true): void {
    this.wanted = true;
    this.hasGesture = hasGesture;
    if (this.held) return;
    this.ask().catch(() => {
      if (this.wanted) this.retry ??= setTimeout(() => void this.askAgain(), RETRY_MS);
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
      if (leaving) this.request(this.hasGesture);
      else this.handlers.onLost();
    }
  }

  private async askAgain(): Promise<void> {
    this.retry = undefined;
    const { hasGesture } = this;
    try {
      if (!this.held) await this.ask();
    } catch {
      if (!this.wanted || this.refused || !hasGesture) return;
      this.refused = true;
      this.handlers.onRefused();
    }
  }

  private async ask(): Promise<void> {
    try {
      await this.askWith({ unadjustedMovement: true });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'NotSupportedError')) throw error;
      await this.askWith();
    }
  }

  /** Older versions of Safari and Firefox return no promise, and answer only with an event. */
  private async askWith(options?: PointerLockOptions): Promise<void> {
    const listening = new AbortController();
    const answer = new Promise<string>((resolve) => {
      for (const type of ['pointerlockchange', 'pointerlockerror'])
        document.addEventListener(type, () => resolve(type), { signal: listening.signal });
    });
    try {
      const promise = this.element.requestPointerLock(options) as Promise<void> | undefined;
      if (promise) await promise;
      else if ((await answer) === 'pointerlockerror') throw new Error('The pointer lock was refused.');
    } finally {
      listening.abort();
    }
  }
}
