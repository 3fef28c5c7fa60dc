import type { Problem } from '../../content/problems.ts';
import type { Standing } from '../../rules/events/objectives.ts';
import type { Difficulty } from '../../rules/globals.ts';
import type { Reckoning } from '../debrief/reckoning.ts';
import type { Reading } from '../hud/reading.ts';
import type { RewindReading } from '../hud/rewinding.tsx';
import type { LoadingStage } from './loading.tsx';
import type { Choice } from './menu.tsx';

export interface Briefing {
  readonly name: string;
  readonly about: string;
}

export const MAX_TITLE_LENGTH = 60;

/** One save, as a list shows it. */
export interface SaveCard {
  readonly slot: string;
  readonly title: string;
  readonly kind: 'quick' | 'auto' | 'named';
  readonly levelName: string;
  /** How its level differs from the running one, where the name would not show that. */
  readonly remark?: string;
  /** Of play. */
  readonly seconds: number;
  /** Milliseconds since 1970, or 0 if that is not known. */
  readonly savedAt: number;
  /** A JPEG. */
  readonly picture?: Uint8Array;
  /** Why it cannot be loaded. */
  readonly fault?: string;
}

/** A level that a menu offers. */
export interface Destination {
  readonly level: string;
  readonly name: string;
  readonly aside: string;
}

/** What there is to choose before a game. */
export interface Outset {
  /** The save to continue from. */
  readonly newest: SaveCard | undefined;
  /** The best win of the running level, in words. */
  readonly win: string | undefined;
  /** What the title offers besides the level behind it. */
  readonly elsewhere: readonly Destination[];
  readonly difficulty: Difficulty;
  /** Seconds that he may rewind on it. */
  readonly reach: number;
}

/** What the page can show with no level running. */
export type BareScreen =
  | { readonly kind: 'blank' }
  | { readonly kind: 'loading'; readonly stage: LoadingStage }
  | { readonly kind: 'touch'; readonly goOn: () => void }
  | { readonly kind: 'problems'; readonly problems: readonly Problem[] }
  | {
      readonly kind: 'failure';
      readonly summary: string;
      readonly detail: string;
      readonly exportRecording?: () => void;
    };

/** What the page shows. */
export type Screen =
  | BareScreen
  | ({
      readonly kind: 'title' | 'ready' | 'paused';
      readonly mission: Briefing;
      readonly objectives: readonly Standing[];
    } & Outset)
  /** A level with no player has no HUD. */
  | { readonly kind: 'playing'; readonly reading: Reading | undefined; readonly rewind?: RewindReading }
  | {
      readonly kind: 'won' | 'lost';
      readonly mission: Briefing;
      readonly objectives: readonly Standing[];
      readonly reckon: () => Reckoning;
      readonly canRewind: boolean;
      /** The mission after one that is won. */
      readonly next: Destination | undefined;
    }
  | {
      readonly kind: 'saves';
      readonly cards: readonly SaveCard[];
      /** Why there is no list. */
      readonly trouble: string | undefined;
      /** Why the saves may not last. */
      readonly warning: string | undefined;
      /** A name to save under. None while there is no game to save. */
      readonly suggestion: string | undefined;
      readonly actions: SaveActions;
    }
  | {
      readonly kind: 'prompt';
      readonly heading: string;
      readonly text: string;
      readonly choices: readonly Choice[];
      readonly cancel: () => void;
    }
  | { readonly kind: 'settings' | 'greeting' }
  | { readonly kind: 'notebook'; readonly lines: readonly string[] };

export interface SaveActions {
  readonly saveAs: (title: string) => void;
  readonly load: (slot: string) => void;
  readonly remove: (slot: string) => void;
  readonly exportSlot: (slot: string) => void;
  readonly exportGame: () => void;
  readonly importFile: (file: File) => void;
  readonly close: () => void;
}

/** What a menu can ask for with no level running. */
export interface BareActions {
  readonly toTitle: () => void;
  readonly reload: () => void;
}

/** What a menu can ask for. */
export interface Actions extends BareActions {
  readonly load: (slot: string) => void;
  readonly openSaves: () => void;
  readonly rewind: () => void;
  readonly exportRecording: () => void;
  readonly edit: () => void;
  readonly play: () => void;
  readonly playAgain: () => void;
  readonly setDifficulty: (difficulty: Difficulty) => void;
  readonly toLevel: (level: string) => void;
  readonly openSettings: () => void;
  readonly closeSettings: () => void;
}
