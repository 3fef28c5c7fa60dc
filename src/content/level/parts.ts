import { compareText } from '../../ecs/index.ts';
import { unknownKey } from '../../rules/language/keyed.ts';
import { closest, isRecord, wrongKind, type Path } from '../../rules/language/source-context.ts';
import { Document, readDocument } from '../document.ts';
import type { Files } from '../files.ts';
import { LIMITS, megabytes } from '../limits.ts';
import { note, type Problem } from '../problems.ts';
import { outsideFolder, pathWithin, type Folder } from './folder.ts';

export const FORMAT = 1;

/** One of the files that make up a level: the level itself, a library that it uses, or a file of the stock library. */
export interface Part {
  readonly kind: 'stock' | 'library' | 'level';
  /** Its path from the level's folder. */
  readonly inner: string;
  readonly document: Document;
  /** The JSON path of its top-level object. It is empty unless the level is written inside a scenario. */
  readonly base: Path;
  readonly keys: Record<string, unknown>;
}

/** Makes an error at a JSON path, which is relative to the file's `base`. */
export function problemIn({ document, base }: Part, path: Path, message: string, atKey = false): Problem {
  return document.problemAt([...base, ...path], message, atKey);
}

export function warningIn(part: Part, path: Path, message: string): Problem {
  return { ...problemIn(part, path, message), severity: 'warning' };
}

/** Returns a file's top-level object if this release can read its `format`, and otherwise reports why not. */
export function openKeys(
  document: Document,
  base: Path,
  value: unknown,
  problems: Problem[],
): Record<string, unknown> | undefined {
  const fail = (path: Path, message: string): undefined =>
    void problems.push(document.problemAt([...base, ...path], message));
  if (!isRecord(value)) return fail([], wrongKind(`an object that starts { "format": ${FORMAT}`, value));
  const { format } = value;
  if (format === undefined) {
    const misspelt = Object.keys(value).find((key) => closest(key, ['format']));
    if (misspelt === undefined) return fail([], `"format": ${FORMAT} is missing.`);
    return void problems.push(document.problemAt([...base, misspelt], unknownKey(misspelt, ['format']), true));
  }
  if (typeof format === 'number' && format > FORMAT) {
    return fail(
      ['format'],
      `This file is in format ${format}, from a newer Lampblack. This one reads format ${FORMAT}.`,
    );
  }
  return format === FORMAT ? value : fail(['format'], wrongKind(`the number ${FORMAT}`, format));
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
  folder: Folder,
  level: Omit<Part, 'kind' | 'inner'>,
  problems: Problem[],
): Promise<{ parts: Part[]; whole: boolean } | undefined> {
  if (folder.size > LIMITS.json) {
    const message = `This level has ${megabytes(folder.size)}, and ${megabytes(LIMITS.json)} is the most.`;
    return void problems.push(level.document.problemAt(level.base, message));
  }
  let whole = true;
  const reportMissing = (problem: Problem): void => {
    whole = false;
    note(problems, problem);
  };
  const parts: Part[] = [];
  for (const document of stockDocuments(folder.files)) {
    problems.push(...document.problems);
    const keys = document.value === undefined ? undefined : openKeys(document, [], document.value, problems);
    if (keys) parts.push({ kind: 'stock', inner: document.file, document, base: [], keys });
  }
  const seen = new Set([folder.bundle.main]);
  const visit = async (part: Part): Promise<void> => {
    const { use = [] } = part.keys;
    if (!Array.isArray(use)) reportMissing(problemIn(part, ['use'], wrongKind('a list of paths', use)));
    for (const [index, relative] of Array.isArray(use) ? (use as unknown[]).entries() : []) {
      const problemAtUse = (message: string): Problem => problemIn(part, ['use', index], message);
      if (typeof relative !== 'string') {
        reportMissing(problemAtUse(wrongKind('a path', relative)));
        continue;
      }
      const inner = pathWithin(part.inner, relative);
      if (inner === undefined) reportMissing(problemAtUse(outsideFolder(relative)));
      if (inner === undefined || seen.has(inner)) continue;
      seen.add(inner);
      const library = await readDocument(
        { read: () => folder.read(inner, LIMITS.json) },
        folder.locate(inner),
        problemAtUse,
      );
      for (const problem of library.problems) note(problems, problem);
      const keys = library.value && openKeys(library.value, [], library.value.value, problems);
      if (library.value && keys) await visit({ kind: 'library', inner, document: library.value, base: [], keys });
      else whole = false;
    }
    parts.push(part);
  };
  await visit({ ...level, kind: 'level', inner: folder.bundle.main });
  return { parts, whole };
}
