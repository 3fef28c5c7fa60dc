import { randomUUID } from 'node:crypto';
import { readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { readDocument } from '../content/document.ts';
import { formatText } from '../content/format/format.ts';
import { formatProblem } from '../content/problems.ts';
import { disk } from './disk.ts';
import { FAILED, exitWith } from './exit.ts';
import { messageOf } from './refusal.ts';

/** By way of a second file, so that a full disk cannot leave half a level. */
async function rewrite(file: string, text: string): Promise<void> {
  const real = await realpath(file);
  const draft = `${real}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, text, { mode: (await stat(real)).mode });
    await rename(draft, real);
  } finally {
    await rm(draft, { force: true });
  }
}

function fail(lines: readonly string[]): void {
  for (const line of lines) console.log(line);
  exitWith(FAILED);
}

export async function fmt(file: string, { check }: { readonly check?: boolean }): Promise<void> {
  const read = await readDocument(disk, file);
  const { value: text, problems } = read.value ? formatText(read.value.text, file) : { ...read, value: undefined };
  if (text === undefined) return fail(problems.map(formatProblem));
  if (text === (await readFile(file, 'utf8'))) return;
  if (check)
    return fail([`${file}:1:1: error: This file is not in the canonical layout. "lampblack fmt" rewrites it.`]);
  await rewrite(file, text).catch((error: unknown) =>
    fail([`${file}:1:1: error: Cannot write it: ${messageOf(error)}`]),
  );
}
