import type { Files } from '../../content/files.ts';
import type { Mission } from '../../content/level/load-level.ts';
import { LEVELS_ROUTE, MOD_ROUTE } from '../../content/local-server-protocol.ts';
import { DIFFICULTIES, type Difficulty } from '../../rules/globals.ts';
import type { LevelChoice } from '../../ui/screens/screen.ts';
import { settings } from '../../ui/settings/store.ts';
import { bundledFiles, servedFiles } from '../mods/bundled-files.ts';
import { localServer } from '../mods/local-server.ts';
import { servedLevelId } from '../saves/level-id.ts';
import offered from './missions.json' with { type: 'json' };

const [{ level: FIRST_LEVEL }, ...LATER] = offered.missions;

/** The levels that the title offers besides the first mission, which runs behind it. */
export const OTHER_LEVELS: readonly LevelChoice[] = [...LATER, ...offered.others];

/** The level and the options that the page's URL asks for. */
export interface PageAddress {
  readonly files: Files;
  readonly file: string;
  /** The same file, by its path from the page. */
  readonly path: string;
  /** The id under which the level's saves and wins are stored. */
  readonly levelId: string;
  /** Whether the level opens in the editor. */
  readonly edit: boolean;
  /** Whether the page opens on the briefing, as it does when the URL names a level. */
  readonly skipsTitle: boolean;
  readonly difficulty: Difficulty | undefined;
  /** In development only: nothing ticks or draws by itself, for a script that takes screenshots. */
  readonly still: boolean;
}

/** The page's folder. It is part of a level id, because two copies of the game on one site share their storage. */
export const siteFolder = (): string => location.pathname.replace(/[^/]*$/, '');

/** @param level The level's name, as in `?level=`. */
export const siteLevelId = (level: string): string => servedLevelId(siteFolder(), `${LEVELS_ROUTE}${level}.json`);

export function readPageAddress(): PageAddress {
  const query = new URLSearchParams(location.search);
  const level = query.get('level');
  const still = import.meta.env.DEV && query.has('still');
  const difficulty = DIFFICULTIES.find((each) => each === query.get('difficulty'));
  const options = { edit: query.has('edit'), difficulty, still };
  if (!level && localServer?.level)
    return {
      files: servedFiles(MOD_ROUTE),
      file: localServer.level,
      path: MOD_ROUTE + localServer.level,
      levelId: servedLevelId(localServer.source ?? '', localServer.level),
      skipsTitle: true,
      ...options,
    };
  const file = `${LEVELS_ROUTE}${level || FIRST_LEVEL}.json`;
  return {
    files: bundledFiles,
    file,
    path: file,
    levelId: siteLevelId(level || FIRST_LEVEL),
    skipsTitle: !!level || options.edit,
    ...options,
  };
}

export function leaveForTitle(): void {
  location.assign(location.pathname);
}

export function leaveForLevel(level: string, difficulty: Difficulty): void {
  location.assign(
    `?${new URLSearchParams({ level, ...(difficulty !== settings.current.difficulty && { difficulty }) })}`,
  );
}

/** Stores the chosen difficulty, and removes any from the URL, which would override it after a reload. */
export function rememberDifficulty(difficulty: Difficulty): void {
  settings.change({ difficulty });
  const address = new URL(location.href);
  if (!address.searchParams.has('difficulty')) return;
  address.searchParams.delete('difficulty');
  history.replaceState(null, '', address);
}

/** The next mission of the campaign. There is none after the last, or after a level that is not in the list. */
export function missionAfter({ bundle: { main: file } }: Mission): LevelChoice | undefined {
  const index = offered.missions.findIndex(({ level }) => file === `${level}.json`);
  return index < 0 ? undefined : offered.missions.at(index + 1);
}
