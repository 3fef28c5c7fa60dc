import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useArrows } from './arrow-focus.ts';
import { Divider } from './divider.tsx';
import { Menu } from './menu.tsx';
import type { Screen } from './screen.ts';
import './confirm-dialog.css';

/** A confirmation dialog. The focus starts on Cancel, so that a stray Enter loses nothing. */
export function ConfirmDialog({ heading, text, choices, cancel }: Extract<Screen, { kind: 'prompt' }>): JSX.Element {
  const root = useRef<HTMLElement>(null);
  useArrows(root, cancel);
  return (
    <section
      class="screen middle confirm"
      role="alertdialog"
      aria-label={heading}
      aria-describedby="question-text"
      ref={root}
    >
      <div>
        <h1>{heading}</h1>
        <Divider />
        <p id="question-text">{text}</p>
        <Menu key={heading} choices={[{ text: 'Cancel', choose: cancel }, ...choices]} />
      </div>
    </section>
  );
}
