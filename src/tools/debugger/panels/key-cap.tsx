import type { JSX } from 'preact';
import { overlayKeys } from '../keys.ts';

/** The key that does the job of a default one, under the player's bindings and layout. */
export function KeyCap({ code }: { readonly code: string }): JSX.Element {
  return <kbd>{overlayKeys.nameOf(code)}</kbd>;
}
