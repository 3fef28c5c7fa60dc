/** The default double-click time of Windows and macOS. Under pointer lock `detail` cannot be trusted to count clicks. */
const DOUBLE_CLICK_MS = 500;

interface Press {
  readonly timeStamp: number;
  /** `MouseEvent.detail`: 2 for the second press of a double click. */
  readonly detail: number;
  /** The element under the pointer. Undefined during play. */
  readonly target: { readonly isConnected: boolean } | undefined;
}

/** Swallows the rest of a double click when its first click has switched to the game or to another screen. */
export class ClickGuard {
  /** Whether the latest press of the left button, and the click that follows it, are to be ignored. */
  isSwallowing = false;
  private first: Press | undefined;

  onPress(press: Press): void {
    const { first } = this;
    const isFromMenu = first?.target !== undefined;
    const isInPlay = press.target === undefined;
    const isSoon = first !== undefined && press.timeStamp - first.timeStamp < DOUBLE_CLICK_MS;
    // `detail` keeps rising while the player clicks quickly in play, so only the first three clicks count as part of
    // the double click.
    const isRepeat = isInPlay ? isSoon || press.detail === 2 || press.detail === 3 : press.detail > 1;
    const hasScreenChanged = isFromMenu ? isInPlay || !first.target.isConnected : first !== undefined && !isInPlay;
    this.isSwallowing = isRepeat && hasScreenChanged;
    if (!this.isSwallowing) this.first = press;
  }
}
