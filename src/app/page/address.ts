import type { Files } from '../../content/files.ts';
import type { Mission } from '../../content/level/load-level.ts';
import { LEVELS_ROUTE, MOD_ROUTE } from '../../content/workbench.ts';
import { DIFFICULTIES, type Difficulty } from '../../rules/globals.ts';
import type { Destination } from '../../ui/screens/screen.ts';
import { settings } from '../../ui/settings/store.ts';
import { bundledFiles, servedFiles } from '../mods/bundled-files.ts';
import { workbench } from '../mods/workbench.ts';
import { servedLevelId } from '../saves/level-id.ts';
import offered from './missions.json' with { type: 'json' };

const [{ level: FIRST_LEVEL }, ...LATER] = offered.missions;

/** What the title offers besides the first mission, which stands behind it. */
export const ELSEWHERE: readonly Destination[] = [...LATER, ...offered.others];

/** What the page's address asks for. */
export interface Address {
  readonly files: Files;
  readonly file: string;
  /** The same file, by its path from the page. */
  readonly path: string;
  /** What its saves and wins are filed under. */
  readonly levelId: string;
  /** It opens in the editor. */
  readonly edit: boolean;
  /** It named the level, and so passes the title by. */
  readonly direct: boolean;
  readonly difficulty: Difficulty | undefined;
  /** In development only: nothing ticks or draws by itself, for a script that takes screenshots. */
  readonly still: boolean;
}

/** Two copies of the game on one site share the browser's storage, but not their levels. */
export const siteFolder = (): string => location.pathname.replace(/[^/]*$/, '');

/** @param level As `?level=` names it. */
export const siteLevelId = (level: string): string => servedLevelId(siteFolder(), `${LEVELS_ROUTE}${level}.json`);

export function readAddress(): Address {
  const query = new URLSearchParams(location.search);
  const level = query.get('level');
  const still = import.meta.env.DEV && query.has('still');
  const difficulty = DIFFICULTIES.find((each) => each === query.get('difficulty'));
  const wishes = { edit: query.has('edit'), difficulty, still };
  if (!level && workbench?.level)
    return {
      files: servedFiles(MOD_ROUTE),
      file: workbench.level,
      path: MOD_ROUTE + workbench.level,
      levelId: servedLevelId(workbench.source ?? '', workbench.level),
      direct: true,
      ...wishes,
    };
  const file = `${LEVELS_ROUTE}${level || FIRST_LEVEL}.json`;
  return {
    files: bundledFiles,
    file,
    path: file,
    levelId: siteLevelId(level || FIRST_LEVEL),
    direct: !!level || wishes.edit,
    ...wishes,
  };
}

export function leaveForTitle(): void {
  location.assign(location.pathname);
}

export function leaveForLevel(level: string, difficulty: Difficulty): void {
  location.assign(`?${new URLSearchParams({ level, ...(difficulty !== settings.now.difficulty && { difficulty }) })}`);
}

/** Keeps a chosen difficulty for later pages. One in the address would override it at a reload, so that goes. */
export function rememberDifficulty(difficulty: Difficulty): void {
  settings.change({ difficulty });
  const address = new URL(location.href);
  if (!address.searchParams.has('difficulty')) return;
  address.searchParams.delete('difficulty');
  history.replaceState(null, '', address);
}

/** None after the last, or after a level that is no mission. */
export function missionAfter({ bundle: { main: file } }: Mission): Destination | undefined {
  const place = offered.missions.findIndex(({ level }) => file === `${level}.json`);
  return place < 0 ? undefined : offered.missions.at(place + 1);
}
