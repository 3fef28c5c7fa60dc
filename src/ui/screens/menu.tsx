import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export interface Choice {
  readonly text: string;
  /** A few smaller words after it. */
  readonly aside?: string;
  readonly choose: () => void;
}

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** The first choice has the focus, the arrows move it, and Enter or Space takes it. */
export function Menu({ choices }: { readonly choices: readonly Choice[] }): JSX.Element {
  const list = useRef<HTMLElement>(null);
  // Choices may come late, as Continue does when storage answers.
  useLayoutEffect(() => {
    const buttons = [...(list.current?.querySelectorAll('button') ?? [])];
    buttons.at(0)?.focus({ preventScroll: true });
    const onKey = (event: KeyboardEvent): void => {
      // A hotkey or a panel has taken it.
      if (event.defaultPrevented) return;
      const at = buttons.findIndex((button) => button === document.activeElement);
      const step: number | undefined = STEPS[event.code];
      if (step) buttons.at((at + step) % buttons.length)?.focus();
      // A click on the background takes the focus away.
      else if (at < 0 && event.code === 'Enter') buttons.at(0)?.focus();
      // A jump that is still held as the menu opens must not choose.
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
