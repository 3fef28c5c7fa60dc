import { readFile, realpath } from 'node:fs/promises';
import { readDocument } from '../content/document.ts';
import { errorMessage } from '../content/files.ts';
import { formatText, isSameLayout, withLineEndsOf } from '../content/format/format.ts';
import { checkFormat } from '../content/level/parts.ts';
import { fileProblem, formatProblem, type Problem } from '../content/problems.ts';
import { disk } from './disk.ts';
import { EXIT_FAILED, raiseExitCode } from './exit.ts';
import { isWanted, noteNothingFound, selectFiles, type SelectedFile } from './select-files.ts';
import { pathOnDisk } from './stored-path.ts';
import { writeAtomically } from './write-atomically.ts';

interface FmtOptions {
  readonly check?: boolean;
}

async function formatFile({ path, kind }: SelectedFile, { check }: FmtOptions): Promise<readonly Problem[]> {
  const { value: document, problems: readProblems } = await readDocument(disk, path);
  if (!document || readProblems.length > 0) return readProblems;
  // The layout has trailing commas, which would break another program's JSON. Only `"format": 1` rules that out.
  const problems: Problem[] = [];
  if (!checkFormat(document, [], document.value, problems)) return problems;
  if (kind === 'unclear')
    return [
      fileProblem(path, 'This may not be a Lampblack file, so it was left as it is. "lampblack check" says why.'),
    ];

  const { value: formatted, problems: formatProblems } = formatText(document.text, path);
  if (formatted === undefined || isSameLayout(document.text, formatted)) return formatProblems;
  if (check) return [fileProblem(path, 'This file is not in the canonical layout. "lampblack fmt" rewrites it.')];
  try {
    const real = await realpath(pathOnDisk(path));
    await writeAtomically(real, withLineEndsOf(await readFile(real, 'utf8'), formatted));
    return [];
  } catch (error) {
    return [fileProblem(path, `Cannot write it: ${errorMessage(error)}`)];
  }
}

/** The `fmt` command: rewrites files in the canonical layout. */
export async function fmt(args: readonly string[], options: FmtOptions): Promise<void> {
  const files = (await selectFiles(args)).filter(isWanted);
  if (files.length === 0) noteNothingFound(args);
  for (const file of files) {
    for (const problem of await formatFile(file, options)) {
      console.log(formatProblem(problem));
      raiseExitCode(EXIT_FAILED);
    }
  }
}
