import type { Files } from '../content/files.ts';
import { LEVELS_ROUTE, MOD_ROUTE } from '../content/workbench.ts';
import { bundledFiles, servedFiles } from './bundled-files.ts';
import { workbench } from './mods/workbench.ts';

const FIRST_LEVEL = 'chandlery';
const WORKSHOP = 'workshop';

/** What the page's address asks for. */
export interface Address {
  readonly files: Files;
  readonly file: string;
  /** It named the level, and so passes the title by. */
  readonly direct: boolean;
  /** In development only: nothing ticks or draws by itself, for a script that takes screenshots. */
  readonly still: boolean;
}

export function readAddress(): Address {
  const query = new URLSearchParams(location.search);
  const level = query.get('level');
  const still = import.meta.env.DEV && query.has('still');
  if (!level && workbench?.level) return { files: servedFiles(MOD_ROUTE), file: workbench.level, direct: true, still };
  return { files: bundledFiles, file: `${LEVELS_ROUTE}${level || FIRST_LEVEL}.json`, direct: !!level, still };
}

export function leaveForTitle(): void {
  location.assign(location.pathname);
}

export function leaveForWorkshop(): void {
  location.assign(`?level=${WORKSHOP}`);
}
