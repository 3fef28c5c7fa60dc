import { actionOf } from '../../ui/input/bindings.ts';

/** What a focused control does with a key itself. */
function isOwnKey(target: EventTarget | null, code: string): boolean {
  if (!(target instanceof HTMLElement)) return false;
  // The overlay's key closes it even from the console, unless it is one that he needs for typing.
  if (actionOf(code) === 'overlay' && !/^(Key|Space|Enter)/.test(code)) return false;
  if (target.matches('[type=range]')) return code.startsWith('Arrow');
  return target.matches('input, select') || (target.matches('button') && code === 'Enter');
}

/** The keyboard while the mouse is free, when the game no longer listens to it. */
export class PageKeys {
  private listening: AbortController | undefined;
  private readonly down = new Set<string>();

  listen(isFree: () => boolean, onKey: (code: string, repeat: boolean) => boolean): void {
    this.stop();
    const { signal } = (this.listening = new AbortController());
    addEventListener(
      'keydown',
      (event) => {
        const { code, repeat, target } = event;
        // The key that freed the mouse has been taken, and does not give it back again.
        if (!isFree() || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
        if (code === 'Escape' && target instanceof HTMLElement) target.blur();
        if (isOwnKey(target, code)) return;
        this.down.add(code);
        if (onKey(code, repeat)) event.preventDefault();
        if (!isFree() && target instanceof HTMLElement) target.blur();
      },
      { signal },
    );
    addEventListener('keyup', ({ code }) => this.down.delete(code), { signal });
    addEventListener('blur', () => this.down.clear(), { signal });
  }

  stop(): void {
    this.listening?.abort();
    this.down.clear();
  }

  isDown(code: string): boolean {
    return this.down.has(code);
  }
}
