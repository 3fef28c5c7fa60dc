import { compareText } from '../../ecs/index.ts';
import { unknownKey } from '../../rules/language/keyed.ts';
import { closestWord, isRecord, wrongKind, type JsonPath } from '../../rules/language/source-context.ts';
import { Document, readDocument } from '../document.ts';
import type { Files } from '../files.ts';
import { LEVEL_LIMITS, formatMegabytes } from '../limits.ts';
import { addProblem, type Problem } from '../problems.ts';
import { outsideFolder, pathWithin, type LevelFolder } from './folder.ts';

export const FILE_FORMAT = 1;

/** One of the files that make up a level: the level itself, a library that it uses, or a file of the stock library. */
export interface LevelPart {
  readonly kind: 'stock' | 'library' | 'level';
  /** Its path from the level's folder. */
  readonly pathInFolder: string;
  readonly document: Document;
  /** The JSON path of its top-level object. It is empty unless the level is written inside a scenario. */
  readonly base: JsonPath;
  readonly keys: Record<string, unknown>;
}

/** Makes an error at a JSON path, which is relative to the file's `base`. */
export function problemIn({ document, base }: LevelPart, path: JsonPath, message: string, atKey = false): Problem {
  return document.problemAt([...base, ...path], message, atKey);
}

export function warningIn(part: LevelPart, path: JsonPath, message: string): Problem {
  return { ...problemIn(part, path, message), severity: 'warning' };
}

/** Returns a file's top-level object if this release can read its `format`, and otherwise reports why not. */
export function checkFormat(
  document: Document,
  base: JsonPath,
  value: unknown,
  problems: Problem[],
): Record<string, unknown> | undefined {
  const fail = (path: JsonPath, message: string): undefined =>
    void problems.push(document.problemAt([...base, ...path], message));
  if (!isRecord(value)) return fail([], wrongKind(`an object that starts { "format": ${FILE_FORMAT}`, value));
  const { format } = value;
  if (format === undefined) {
    const misspelt = Object.keys(value).find((key) => closestWord(key, ['format']));
    if (misspelt === undefined) return fail([], `"format": ${FILE_FORMAT} is missing.`);
    return void problems.push(document.problemAt([...base, misspelt], unknownKey(misspelt, ['format']), true));
  }
  if (typeof format === 'number' && format > FILE_FORMAT) {
    return fail(
      ['format'],
      `This file is in format ${format}, from a newer Lampblack. This one reads format ${FILE_FORMAT}.`,
    );
  }
  return format === FILE_FORMAT ? value : fail(['format'], wrongKind(`the number ${FILE_FORMAT}`, format));
}

const parsedStock = new WeakMap<Files['stock'], Document[]>();

function stockDocuments({ stock }: Files): Document[] {
  let documents = parsedStock.get(stock);
  if (!documents) {
    documents = Object.keys(stock)
      .toSorted(compareText)
      .map((file) => new Document(file, stock[file]));
    parsedStock.set(stock, documents);
  }
  return documents;
}

/**
 * Collects a level's files in load order: the stock library, then each library once, after those that it uses, and last
 * the level. Undefined if the level is too large. `whole` is false if a library could not be read.
 */
export async function gatherParts(
  folder: LevelFolder,
  level: Omit<LevelPart, 'kind' | 'pathInFolder'>,
  problems: Problem[],
): Promise<{ parts: LevelPart[]; whole: boolean } | undefined> {
  if (folder.size > LEVEL_LIMITS.json) {
    const message = `This level has ${formatMegabytes(folder.size)}, and ${formatMegabytes(LEVEL_LIMITS.json)} is the most.`;
    return void problems.push(level.document.problemAt(level.base, message));
  }
  let whole = true;
  const reportMissing = (problem: Problem): void => {
    whole = false;
    addProblem(problems, problem);
  };
  const parts: LevelPart[] = [];
  for (const document of stockDocuments(folder.files)) {
    problems.push(...document.problems);
    const keys = document.value === undefined ? undefined : checkFormat(document, [], document.value, problems);
    if (keys) parts.push({ kind: 'stock', pathInFolder: document.file, document, base: [], keys });
  }
  const seen = new Set([folder.bundle.main]);
  const visit = async (part: LevelPart): Promise<void> => {
    const { use = [] } = part.keys;
    if (!Array.isArray(use)) reportMissing(problemIn(part, ['use'], wrongKind('a list of paths', use)));
    for (const [index, relative] of Array.isArray(use) ? (use as unknown[]).entries() : []) {
      const problemAtUse = (message: string): Problem => problemIn(part, ['use', index], message);
      if (typeof relative !== 'string') {
        reportMissing(problemAtUse(wrongKind('a path', relative)));
        continue;
      }
      const inner = pathWithin(part.pathInFolder, relative);
      if (inner === undefined) reportMissing(problemAtUse(outsideFolder(relative)));
      if (inner === undefined || seen.has(inner)) continue;
      seen.add(inner);
      const library = await readDocument(
        { read: () => folder.read(inner, LEVEL_LIMITS.json) },
        folder.locate(inner),
        problemAtUse,
      );
      for (const problem of library.problems) addProblem(problems, problem);
      const keys = library.value && checkFormat(library.value, [], library.value.value, problems);
      if (library.value && keys)
        await visit({ kind: 'library', pathInFolder: inner, document: library.value, base: [], keys });
      else whole = false;
    }
    parts.push(part);
  };
  await visit({ ...level, kind: 'level', pathInFolder: folder.bundle.main });
  return { parts, whole };
}
