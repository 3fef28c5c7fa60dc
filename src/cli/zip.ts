import { stat } from 'node:fs/promises';
import type { Bundle } from '../content/level/bundle.ts';
import { checkModSize, zippedMod } from '../content/mod/dropped-mod.ts';
import { disk } from './disk.ts';

export const isZipPath = (path: string): boolean => /\.zip$/i.test(path);

/** Opens a mod's zip as the page does when it is dropped. Rejects with a message for the user. */
export async function readZippedMod(path: string): Promise<Bundle> {
  checkModSize((await stat(path).catch(() => undefined))?.size ?? 0);
  return zippedMod(await disk.read(path));
}
