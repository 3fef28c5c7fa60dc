/** After Escape, Chromium refuses a new lock for 1.25 s. */
const RETRY_MS = 1300;

/** Captures the mouse. Play never waits for it: where it is refused, the mouse still steers while over the page. */
export class PointerLock {
  private wanted = false;
  private retry: number | undefined;

  /** @param onLost The browser keeps the Escape that ends a lock to itself, so this is the only sign of it. */
  constructor(
    private readonly element: HTMLElement,
    onLost: () => void,
  ) {
    document.addEventListener('pointerlockchange', () => {
      if (this.wanted && !this.held) onLost();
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
    clearTimeout(this.retry);
    if (this.held) return;
    this.ask().catch(() => {
      if (this.wanted) this.retry = window.setTimeout(() => void this.ask().catch(() => undefined), RETRY_MS);
    });
  }

  release(): void {
    this.wanted = false;
    clearTimeout(this.retry);
    if (this.held) document.exitPointerLock();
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
