import type { Files } from '../../content/files.ts';
import type { Mission } from '../../content/level/load-level.ts';
import type { FileWriteRequest } from '../../content/local-server-protocol.ts';
import type { Plugin } from '../../plugin/install.ts';
import type { Viewpoint } from '../../space/terrain/room.ts';
import type { View } from '../../view/view.ts';

export interface Download {
  readonly name: string;
  readonly content: Uint8Array | string;
}

/** The source of a level's files. Paths are relative to the level's folder. */
export interface LevelOrigin {
  /** Served files can change. Dropped files, and those inside a saved game, are one fixed version. */
  readonly kind: 'served' | 'dropped' | 'save';
  /** Identifies the level in the browser's backups. Versions of one mod may share a key. */
  readonly key: string;
  readonly main: string;
  /** The level's folder within the mod or the site: empty, or ending in a slash. */
  readonly folder: string;
  readonly files: Files;
  /** The mod's JSON files, including those that the level does not read, such as scenarios. */
  readonly listJson?: () => Promise<readonly string[]>;
  /** Returns false if the file no longer has the text `before`. Without `write`, saving is a download. */
  readonly write?: (file: string, writing: FileWriteRequest) => Promise<boolean>;
  /** Packs the whole mod as one file, with these texts replaced. Without `pack`, a download has only the changed files. */
  readonly pack?: (texts: ReadonlyMap<string, string>) => Promise<Download>;
}

/** The services that the app provides to the editor. */
export interface EditorHost {
  readonly origin: LevelOrigin;
  readonly plugins: readonly Plugin[];
  readonly view: View;
  download(name: string, content: Uint8Array | string): void;
  /** Leaves the editor, and plays from a camera pose, or else from the level's start. */
  play(mission: Mission, from: Viewpoint | undefined): void;
}

/** Starts the key of a level that was dropped or came in a save. Backups store these keys, so it must not change. */
export const IN_MEMORY_KEY_PREFIX = 'held ';
