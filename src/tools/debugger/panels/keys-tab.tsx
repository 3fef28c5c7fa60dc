import type { JSX } from 'preact';
import { SHORTCUTS } from '../keys.ts';

const GESTURES = [
  { cap: 'click', help: 'inspect a thing in the picture' },
  { cap: 'right drag', help: 'turn the free camera' },
];

export function KeysTab(): JSX.Element {
  return (
    <ul class="shortcuts">
      {[...SHORTCUTS, ...GESTURES].map(({ cap, help }) => (
        <li key={cap}>
          <kbd>{cap}</kbd> {help}
        </li>
      ))}
    </ul>
  );
}
