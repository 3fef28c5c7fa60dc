import type { JSX } from 'preact';
import { SHORTCUTS, overlayKeys } from '../keys.ts';

const GESTURES = [
  { cap: 'click', help: 'inspect a thing in the picture' },
  { cap: 'right drag', help: 'turn the free camera' },
];

export function KeysTab(): JSX.Element {
  return (
    <ul class="shortcuts">
      {[...SHORTCUTS.map(({ code, help }) => ({ cap: overlayKeys.nameOf(code), help })), ...GESTURES].map(
        ({ cap, help }) => (
          <li key={help}>
            <kbd>{cap}</kbd> {help}
          </li>
        ),
      )}
    </ul>
  );
}
