import type { JSX } from 'preact';
import type { Button } from '../game/core/command.ts';
import { TOOL_KEYS } from './input/actions.ts';
import { keyFor, keyName, lastUsed } from './input/bindings.ts';
import { Worded } from './worded.tsx';

/** A key, and what it would do now. */
export function Offer({ button, text }: { readonly button: Button; readonly text: string }): JSX.Element {
  return (
    <span>
      <kbd>{keyFor(button)}</kbd> <Worded text={text} />
    </span>
  );
}

/** The key of the top row that takes this place in a list. Where there is none, a blank keeps the column. */
export function Digit({ place }: { readonly place: number }): JSX.Element {
  return place < TOOL_KEYS.length && !lastUsed.pad ? <kbd>{keyName(TOOL_KEYS[place])}</kbd> : <span />;
}
