import { mkdir, readFile, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { basename, dirname, join, relative } from 'node:path';
import { json } from 'node:stream/consumers';
import { decodeUtf8 } from '../../content/files.ts';
import { LEVEL_LIMITS, formatMegabytes } from '../../content/limits.ts';
import type { FileWriteRequest } from '../../content/local-server-protocol.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import { realFileIn } from '../inside-folder.ts';
import { UsageError, ignoreMissing } from '../usage-error.ts';
import { writeAtomically } from '../write-atomically.ts';

/** The accepted Host headers. Any other name may be a DNS rebinding attack from another site. */
export const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const LOOPBACK = /^(::1|(::ffff:)?127\.[\d.]+)$/;
/** A request holds the old text and the new text, both JSON-escaped. */
const MAX_BODY_BYTES = 4 * LEVEL_LIMITS.json;

/**
 * Whether a text is a level, a library or a scenario. A mod's folder may also hold other JSON, such as a package.json.
 */
export const hasFormatKey = (text: string): boolean => /"format"\s*:/.test(text);

/**
 * Throws unless the request comes from this server's own page, on this machine. A page cannot forge its Origin header.
 */
export function assertSameOrigin({ headers: { host = '', origin }, socket }: IncomingMessage): void {
  if (!OWN_HOST.test(host) || origin !== `http://${host}` || !LOOPBACK.test(socket.remoteAddress ?? ''))
    throw new UsageError('only the page that this server gives out may save, from this machine.');
}

export async function readWriteRequest(request: IncomingMessage): Promise<FileWriteRequest> {
  assertSameOrigin(request);
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES))
    throw new UsageError(`a file may have ${formatMegabytes(LEVEL_LIMITS.json)}.`);
  const body: unknown = await json(request);
  const { before, text } = isRecord(body) ? body : {};
  if (typeof text !== 'string' || (before !== undefined && typeof before !== 'string'))
    throw new Error('send { "before": text, "text": text }.');
  return { before, text };
}

/** Writes a file atomically. Returns false, and writes nothing, if the file has changed since the page read it. */
export async function writeLevel(folder: string, file: string, { before, text }: FileWriteRequest): Promise<boolean> {
  if (!/\.jsonc?$/i.test(file) || !hasFormatKey(text)) throw new UsageError('only a level or a library can be saved.');
  const existing = await realFileIn(folder, file).catch(ignoreMissing);
  const now = existing && decodeUtf8(await readFile(existing));
  if (now?.trim() && !hasFormatKey(now)) throw new UsageError('the file there is no level or library.');
  if (now !== before) return false;
  await writeAtomically(existing ?? join(await makeFolderIn(folder, dirname(file)), basename(file)), text);
  return true;
}

/** Creates what is missing one step at a time, so that no link can lead it out of `root`. Returns the real path. */
async function makeFolderIn(root: string, folder: string): Promise<string> {
  const existing = await realFileIn(root, folder).catch(ignoreMissing);
  if (existing && !(await stat(existing)).isDirectory()) throw new UsageError(`${basename(folder)} is not a folder.`);
  if (existing) return existing;
  if (relative(root, folder) === '') throw new UsageError("the level's folder has been moved or deleted.");
  const made = join(await makeFolderIn(root, dirname(folder)), basename(folder));
  await mkdir(made);
  return made;
}
