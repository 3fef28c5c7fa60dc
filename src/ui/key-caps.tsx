import type { JSX } from 'preact';
import type { Button } from '../game/core/command.ts';
import { TOOL_KEYS } from './input/actions.ts';
import { keyFor, keyName, lastUsed } from './input/bindings.ts';
import { LevelText } from './level-text.tsx';

/** Shows a button's key, and what pressing it would do now. */
export function KeyHint({ button, text }: { readonly button: Button; readonly text: string }): JSX.Element {
  return (
    <span>
      <kbd>{keyFor(button)}</kbd> <LevelText text={text} />
    </span>
  );
}

/**
 * Shows the top-row key that selects this index of a list. If there is no such key, an empty span keeps the column
 * aligned.
 */
export function DigitKey({ place }: { readonly place: number }): JSX.Element {
  return place < TOOL_KEYS.length && !lastUsed.pad ? <kbd>{keyName(TOOL_KEYS[place])}</kbd> : <span />;
}
