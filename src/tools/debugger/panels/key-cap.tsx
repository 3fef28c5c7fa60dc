import type { JSX } from 'preact';
import { overlayKeys } from '../keys.ts';

/** Shows the key that replaces a default key under the player's bindings and keyboard layout. */
export function KeyCap({ code }: { readonly code: string }): JSX.Element {
  return <kbd>{overlayKeys.nameOf(code)}</kbd>;
}
