/** What a key does whether or not the game has the keyboard: nothing just now, if it gives no deed. */
export type Hotkeys = Readonly<Record<string, (() => (() => unknown) | false) | undefined>>;

/** A key that has no deed just now, or comes with Ctrl, is left to the browser. */
export function listenFor(hotkeys: Hotkeys): void {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    const deed = hotkeys[event.code]?.();
    if (!deed) return;
    event.preventDefault();
    if (!event.repeat) deed();
  });
}
