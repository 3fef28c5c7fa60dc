import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export interface Choice {
  readonly text: string;
  /** Secondary text, shown smaller after `text`. */
  readonly aside?: string;
  readonly choose: () => void;
}

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** A list of buttons. The first starts with the focus, the arrows move it, and Enter or Space activates a button. */
export function Menu({ choices }: { readonly choices: readonly Choice[] }): JSX.Element {
  const list = useRef<HTMLElement>(null);
  // The effect runs again if choices are added late, as Continue is once storage has been read.
  useLayoutEffect(() => {
    const buttons = [...(list.current?.querySelectorAll('button') ?? [])];
    buttons.at(0)?.focus({ preventScroll: true });
    const onKey = (event: KeyboardEvent): void => {
      // A hotkey or a panel has already handled the key.
      if (event.defaultPrevented) return;
      const at = buttons.findIndex((button) => button === document.activeElement);
      const step: number | undefined = STEPS[event.code];
      if (step) buttons.at((at + step) % buttons.length)?.focus();
      // A click on the background removes the focus, so Enter restores it.
      else if (at < 0 && event.code === 'Enter') buttons.at(0)?.focus();
      // A jump key that is still held when the menu opens must not activate a button.
      if (step || (event.repeat && event.code !== 'Tab')) event.preventDefault();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [choices.length]);
  return (
    <nav class="menu" ref={list}>
      {choices.map(({ text, aside, choose }, place) => (
        <button
          key={place}
          type="button"
          onClick={(event) => {
            event.stopPropagation();
            choose();
          }}
          onPointerMove={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
        >
          {text}
          {aside && <small> {aside}</small>}
        </button>
      ))}
    </nav>
  );
}
