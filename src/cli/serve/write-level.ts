import { mkdir, readFile, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { basename, dirname, join, relative } from 'node:path';
import { json } from 'node:stream/consumers';
import { textOf } from '../../content/files.ts';
import { LIMITS, megabytes } from '../../content/limits.ts';
import type { Writing } from '../../content/workbench.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import { UsageError, noneIfMissing } from '../usage-error.ts';
import { realFileIn } from '../within.ts';
import { writeWhole } from '../write-whole.ts';

/** Any other name may be a stranger's site, which has pointed its address at this machine. */
export const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const LOOPBACK = /^(::1|(::ffff:)?127\.[\d.]+)$/;
/** Two texts, with their quotes escaped. */
const LONGEST_BODY = 4 * LIMITS.json;

/** A mod's folder may be a project's too, with a package.json. Only a level, a library or a scenario has this key. */
export const isOurs = (text: string): boolean => /"format"\s*:/.test(text);

/** A browser names the page that asks, and no page can choose that name. */
export function mustBeOwnPage({ headers: { host = '', origin }, socket }: IncomingMessage): void {
  if (!OWN_HOST.test(host) || origin !== `http://${host}` || !LOOPBACK.test(socket.remoteAddress ?? ''))
    throw new UsageError('only the page that this server gives out may save, from this machine.');
}

export async function readWriting(request: IncomingMessage): Promise<Writing> {
  mustBeOwnPage(request);
  if (!(Number(request.headers['content-length']) <= LONGEST_BODY))
    throw new UsageError(`a file may have ${megabytes(LIMITS.json)}.`);
  const body: unknown = await json(request);
  const { before, text } = isRecord(body) ? body : {};
  if (typeof text !== 'string' || (before !== undefined && typeof before !== 'string'))
    throw new Error('send { "before": text, "text": text }.');
  return { before, text };
}

/** Writes a file whole or not at all. False, with nothing written, if it is not as the page last saw it. */
export async function writeLevel(folder: string, file: string, { before, text }: Writing): Promise<boolean> {
  if (!/\.jsonc?$/i.test(file) || !isOurs(text)) throw new UsageError('only a level or a library can be saved.');
  const existing = await realFileIn(folder, file).catch(noneIfMissing);
  const now = existing && textOf(await readFile(existing));
  if (now?.trim() && !isOurs(now)) throw new UsageError('the file there is no level or library.');
  if (now !== before) return false;
  await writeWhole(existing ?? join(await makeFolderIn(folder, dirname(file)), basename(file)), text);
  return true;
}

/** Creates what is missing one step at a time, so that no link can lead it out of `root`. Returns the real path. */
async function makeFolderIn(root: string, folder: string): Promise<string> {
  const existing = await realFileIn(root, folder).catch(noneIfMissing);
  if (existing && !(await stat(existing)).isDirectory()) throw new UsageError(`${basename(folder)} is not a folder.`);
  if (existing) return existing;
  if (relative(root, folder) === '') throw new UsageError("the level's folder has been moved or deleted.");
  const made = join(await makeFolderIn(root, dirname(folder)), basename(folder));
  await mkdir(made);
  return made;
}
