import type { Problem } from '../../content/problems.ts';
import type { ObjectiveStatus } from '../../rules/events/objectives.ts';
import type { Difficulty } from '../../rules/globals.ts';
import type { DebriefData } from '../debrief/debrief-data.ts';
import type { HudState } from '../hud/hud-state.ts';
import type { RewindProgress } from '../hud/rewind-indicator.tsx';
import type { LoadingStage } from './loading.tsx';
import type { Choice } from './menu.tsx';

export interface Briefing {
  readonly name: string;
  readonly about: string;
}

export const MAX_TITLE_LENGTH = 60;

/** One save, as the list of saves shows it. */
export interface SaveCard {
  readonly slot: string;
  readonly title: string;
  readonly kind: 'quick' | 'auto' | 'named';
  readonly levelName: string;
  /** How the save's level differs from the running one, if the name does not show that. */
  readonly remark?: string;
  /** The time played, in seconds. */
  readonly seconds: number;
  /** Milliseconds since 1970, or 0 if that is not known. */
  readonly savedAt: number;
  /** A JPEG thumbnail. */
  readonly picture?: Uint8Array;
  /** The reason why the save cannot be loaded, if it cannot. */
  readonly error?: string;
}

/** A level that a menu offers. */
export interface LevelChoice {
  readonly level: string;
  readonly name: string;
  readonly aside: string;
}

/** What the player can choose before a game starts. */
export interface StartOptions {
  /** The save to continue from. */
  readonly newest: SaveCard | undefined;
  /** A description of the player's best win of the running level. */
  readonly win: string | undefined;
  /** The levels that the title screen offers besides the one that is loaded. */
  readonly otherLevels: readonly LevelChoice[];
  readonly difficulty: Difficulty;
  /** The number of seconds that the player may rewind at this difficulty. */
  readonly rewindSeconds: number;
}

/** The screens that can be shown with no level loaded. */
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

/** Describes the screen to show. The app builds one, and `showScreen` renders it. */
export type Screen =
  | BareScreen
  | ({
      readonly kind: 'title' | 'ready' | 'paused';
      readonly mission: Briefing;
      readonly objectives: readonly ObjectiveStatus[];
    } & StartOptions)
  /** A level with no player has no HUD. */
  | { readonly kind: 'playing'; readonly hud: HudState | undefined; readonly rewind?: RewindProgress }
  | {
      readonly kind: 'won' | 'lost';
      readonly mission: Briefing;
      readonly objectives: readonly ObjectiveStatus[];
      readonly buildDebrief: () => DebriefData;
      readonly canRewind: boolean;
      /** The next mission, after a win. */
      readonly next: LevelChoice | undefined;
    }
  | {
      readonly kind: 'saves';
      readonly cards: readonly SaveCard[];
      /** The reason why the saves cannot be listed. */
      readonly error: string | undefined;
      /** The reason why the browser may not keep the saves. */
      readonly warning: string | undefined;
      /** The default name for a new save. Undefined while there is no game to save. */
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

/** The callbacks that menus can use with no level loaded. */
export interface BareActions {
  readonly toTitle: () => void;
  readonly reload: () => void;
}

/** The callbacks through which menus control the app. */
export interface MenuActions extends BareActions {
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
