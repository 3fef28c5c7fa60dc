import type { SaveCard } from '../../ui/screens/screen.ts';

/** A save in a slot, with what the list and the choice of slots need to know of it. */
export interface SaveEntry extends SaveCard {
  /** Both ids are missing from a damaged save, and from one written by version 0.1. */
  readonly levelId?: string;
  readonly gameId?: string;
  /** The level's file name, and the `bundleId` of the version in the save. */
  readonly main?: string;
  readonly version?: string;
}

/** The running level. */
export interface LevelInfo {
  readonly id: string;
  readonly name: string;
  readonly main: string;
  readonly version: string;
}

/** A level keeps this many of its newest autosaves, and the longest game among the rest. */
export const MAX_RECENT_AUTOSAVES = 5;
/** Seconds that an autosave may be ahead of a loaded save and still be replaced. Play catches up before it is. */
const MAX_AUTOSAVE_LEAD = 60;

// The prefixes keep the three kinds apart, whatever a save is called.
export const quickSlot = (levelId: string): string => `quick ${levelId}`;
export const autoSlot = (id: string): string => `auto ${id}`;
export const namedSlot = (title: string): string => `named ${title}`;

export function slotKindOf(slot: string): SaveCard['kind'] {
  if (slot.startsWith(namedSlot(''))) return 'named';
  return slot.startsWith(autoSlot('')) ? 'auto' : 'quick';
}

export function titleOf(slot: string): string {
  return { quick: 'Quicksave', auto: 'Autosave', named: slot.slice(namedSlot('').length) }[slotKindOf(slot)];
}

/** The slot itself if it is free, and otherwise the first free one of "slot (2)", "slot (3)" and so on. */
export function freeSlot(wanted: string, taken: ReadonlySet<string>): string {
  let slot = wanted;
  for (let copy = 2; taken.has(slot); copy++) slot = `${wanted} (${copy})`;
  return slot;
}

/** A save with no level id is matched by file and name, which is all that it records. */
export function isOfLevel(entry: SaveEntry, level: LevelInfo): boolean {
  if (entry.slot === quickSlot(level.id)) return true;
  return entry.levelId ? entry.levelId === level.id : entry.main === level.main && entry.levelName === level.name;
}

export function isOtherVersion(entry: SaveEntry, level: LevelInfo): boolean {
  return !entry.error && entry.version !== level.version && isOfLevel(entry, level);
}

/** The autosave slot that a loaded game goes on using. An early save never inherits the slot of much later play. */
export function inheritedAutosave(loaded: SaveEntry, entries: readonly SaveEntry[]): string | undefined {
  if (!loaded.gameId) return undefined;
  if (loaded.kind === 'auto') return loaded.slot;
  const isOvertaken = ({ kind, gameId, seconds }: SaveEntry): boolean =>
    kind === 'auto' && gameId === loaded.gameId && seconds <= loaded.seconds + MAX_AUTOSAVE_LEAD;
  return entries.find(isOvertaken)?.slot;
}

/**
 * The slots of a level's autosaves that should be deleted.
 * @param entries All saves, newest first.
 */
export function surplusAutosaves(entries: readonly SaveEntry[], levelId: string): string[] {
  return entries
    .filter((entry) => entry.kind === 'auto' && entry.levelId === levelId)
    .slice(MAX_RECENT_AUTOSAVES)
    .toSorted((a, b) => b.seconds - a.seconds)
    .slice(1)
    .map(({ slot }) => slot);
}
