import type { Files } from '../../content/files.ts';
import type { Mission } from '../../content/level/load-level.ts';
import type { Writing } from '../../content/workbench.ts';
import type { Plugin } from '../../plugin/install.ts';
import type { Vantage } from '../../space/rooms.ts';
import type { View } from '../../view/view.ts';

/** Where the level's files come from, by their paths from its folder. */
export interface Origin {
  /** Tells this level from every other that the browser may hold unsaved work for. */
  readonly key: string;
  readonly main: string;
  readonly files: Files;
  /** False if the file is not as `before` says. Without it, saving is a download. */
  readonly write?: (file: string, writing: Writing) => Promise<boolean>;
}

/** All that the editor needs of the page. */
export interface EditorHost {
  readonly origin: Origin;
  readonly plugins: readonly Plugin[];
  readonly view: View;
  download(name: string, text: string): void;
  /** Leaves the editor, and plays from a vantage, or else from the start. */
  play(mission: Mission, from: Vantage | undefined): void;
}
