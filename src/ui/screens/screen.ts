import type { Problem } from '../../content/problems.ts';
import type { Reading } from '../hud/readout.ts';

export interface Briefing {
  readonly name: string;
  readonly about: string;
}

/** What the page shows. */
export type Screen =
  | { readonly kind: 'loading' }
  | { readonly kind: 'title' | 'ready' | 'paused'; readonly mission: Briefing }
  /** A level with no player has no HUD. */
  | { readonly kind: 'playing'; readonly reading: Reading | undefined }
  | { readonly kind: 'won' | 'lost'; readonly mission: Briefing; readonly loot: number; readonly seconds: number }
  | { readonly kind: 'notebook'; readonly lines: readonly string[] }
  | { readonly kind: 'problems'; readonly problems: readonly Problem[] }
  | { readonly kind: 'failure'; readonly summary: string; readonly detail: string };

/** What a menu can ask for. */
export interface Actions {
  readonly play: () => void;
  readonly playAgain: () => void;
  readonly toTitle: () => void;
  readonly toWorkshop: () => void;
  readonly reload: () => void;
}
