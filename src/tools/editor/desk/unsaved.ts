import { createStore, del, get, set } from 'idb-keyval';
import type { Writing } from '../../../content/workbench.ts';

/** By file: its text in the editor, and what was on disk when that was begun. */
export type Unsaved = ReadonlyMap<string, Writing>;

const store = createStore('lampblack editor', 'unsaved');

export async function recallUnsaved(key: string): Promise<Unsaved> {
  return (await get<Unsaved>(key, store)) ?? new Map();
}

export function keepUnsaved(key: string, unsaved: Unsaved): Promise<void> {
  return unsaved.size > 0 ? set(key, unsaved, store) : del(key, store);
}
