import { readFile, realpath } from 'node:fs/promises';
import { readDocument } from '../content/document.ts';
import { causeOf } from '../content/files.ts';
import { formatText } from '../content/format/format.ts';
import { formatProblem } from '../content/problems.ts';
import { disk } from './disk.ts';
import { FAILED, exitWith } from './exit.ts';
import { writeWhole } from './write-whole.ts';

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
  await writeWhole(await realpath(file), text).catch((error: unknown) =>
    fail([`${file}:1:1: error: Cannot write it: ${causeOf(error)}`]),
  );
}
