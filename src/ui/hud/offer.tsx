import type { JSX } from 'preact';
import type { Button } from '../../game/command.ts';
import { keyFor } from '../input/bindings.ts';
import { Worded } from '../worded.tsx';

/** A key, and what it would do now. */
export function Offer({ button, text }: { readonly button: Button; readonly text: string }): JSX.Element {
  return (
    <span>
      <kbd>{keyFor(button)}</kbd> <Worded text={text} />
    </span>
  );
}
