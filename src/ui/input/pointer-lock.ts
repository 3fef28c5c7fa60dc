/** After Escape, Chromium refuses a new lock for 1.25 s. */
const RETRY_MS = 1300;

interface LockHandlers {
  /**
   * Called when the lock is lost. The browser does not deliver the Escape that ends a lock, so this is the only sign of
   * that press.
   */
  onLost(): void;
  onRefused(): void;
}

/**
 * Requests pointer lock, and retries once if it fails. Play never waits for the lock: without it, the mouse steers
 * while it is over the page.
 */
export class PointerLock {
  /** True if two requests in a row have failed, and none has been granted since. */
  refused = false;
  private wanted = false;
  /** Whether the request came from a user gesture. Without one, a failure does not mean that the lock is forbidden. */
  private hasGesture = false;
  /** True from the call to `exitPointerLock` until its `pointerlockchange` event. */
  private leaving = false;
  /** Whether the lock was held at the last grant or `pointerlockchange` event. */
  private wasHeld = false;
  /** Whether a request has gone to the browser since the last release, so that a held lock is a new one. */
  private hasAskedSinceRelease = false;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly handlers: LockHandlers,
  ) {
    document.addEventListener('pointerlockchange', () => this.onLockChange());
  }

  get held(): boolean {
    return document.pointerLockElement === this.element;
  }

  /**
   * @param hasGesture Whether the call comes from a click or a key press. Browsers do not count Escape as a gesture.
   */
  request(hasGesture = true): void {
    this.wanted = true;
    this.hasGesture = hasGesture;
    if (this.held) return;
    this.tryLock().catch(() => {
      if (this.wanted) this.retry ??= setTimeout(() => void this.retryLock(), RETRY_MS);
    });
  }

  release(): void {
    this.wanted = false;
    clearTimeout(this.retry);
    this.retry = undefined;
    if (!this.held) return;
    this.leaving = true;
    this.hasAskedSinceRelease = false;
    document.exitPointerLock();
  }

  private onLockChange(): void {
    const { leaving, wasHeld } = this;
    // A grant's event may arrive after the next release, and must not pass for the event of that release.
    this.wasHeld = this.held;
    this.leaving &&= this.held && !this.hasAskedSinceRelease;
    if (this.held) {
      this.refused = false;
      // A lock may be granted after the game has been paused again.
      if (!this.wanted) this.release();
    } else if (this.wanted) {
      // A release's event may arrive after the next request, as when the notebook is opened and closed in one frame.
      if (leaving) this.request(this.hasGesture);
      else if (wasHeld) this.handlers.onLost();
    }
  }

  private async retryLock(): Promise<void> {
    this.retry = undefined;
    const { hasGesture } = this;
    try {
      if (!this.held) await this.tryLock();
    } catch {
      if (!this.wanted || this.refused || !hasGesture) return;
      this.refused = true;
      this.handlers.onRefused();
    }
  }

  private async tryLock(): Promise<void> {
    this.hasAskedSinceRelease = true;
    try {
      await this.requestWith({ unadjustedMovement: true });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'NotSupportedError')) throw error;
      await this.requestWith();
    }
    // Events wait for the next frame. A lock that is lost before then must still count as lost.
    if (this.held && this.hasAskedSinceRelease) [this.wasHeld, this.leaving] = [true, false];
  }

  /** Older versions of Safari and Firefox return no promise, and answer only with an event. */
  private async requestWith(options?: PointerLockOptions): Promise<void> {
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
