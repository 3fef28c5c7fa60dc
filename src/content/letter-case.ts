// Disks and zips are read without regard to letter case, as on Windows. A web server is not, so `check` warns.
import { isRecord, quote, type JsonPath } from '../rules/language/source-context.ts';
import { ART_KINDS } from './art/names.ts';
import type { Document } from './document.ts';
import type { Files } from './files.ts';
import { pathWithin } from './level/folder.ts';
import type { Mission } from './level/load-level.ts';
import { warningIn, type LevelPart } from './level/parts.ts';
import { withSlashes } from './paths.ts';
import type { Problem } from './problems.ts';

/** The warning for a path, or undefined if it is spelt as the file is. */
function caseWarning(files: Files, from: string, written: string): string | undefined {
  const stored = files.storedPath?.(files.resolve(from, written));
  if (stored === undefined) return undefined;
  const steps = (path: string): string[] => withSlashes(path).normalize().split('/');
  const named = steps(written).filter((step) => !/^\.{0,2}$/.test(step));
  const actual = steps(stored).slice(-named.length).join('/');
  return actual === named.join('/') || actual.toLowerCase() !== named.join('/').toLowerCase()
    ? undefined
    : `${quote(written)} is stored as ${quote(actual)}. Match its letter case, or a web server will not find it.`;
}

/** Maps each referenced file, by its path from the level's folder, to the `use` or `file` key that refers to it. */
function referencesOf({ catalogue }: Mission): Map<string | undefined, { part: LevelPart; path: JsonPath }> {
  const libraries = catalogue.parts.flatMap((part) =>
    (Array.isArray(part.keys.use) ? part.keys.use : []).map((written: unknown, index) => ({
      part,
      path: ['use', index],
      written,
    })),
  );
  const art = ART_KINDS.flatMap((kind) => catalogue.definitions(kind)).map(({ part, site, written }) => ({
    part,
    path: [...site.path, 'file'],
    written: isRecord(written) ? written.file : undefined,
  }));
  return new Map(
    [...libraries, ...art].map((each) => [
      typeof each.written === 'string' ? pathWithin(each.part.pathInFolder, each.written) : undefined,
      each,
    ]),
  );
}

/**
 * Warns of files that a level refers to in the wrong letter case. A path inside a glTF file has no position in the
 * JSON, so it is reported at the top of the level.
 */
export function miscasedFiles(files: Files, file: string, mission: Mission): Problem[] {
  const { bundle, catalogue } = mission;
  const references = referencesOf(mission);
  return [...bundle.files.keys()].flatMap((inner) => {
    const message = inner === bundle.main ? undefined : caseWarning(files, file, inner);
    const { part, path } = references.get(inner) ?? { part: catalogue.parts[catalogue.parts.length - 1], path: [] };
    return message === undefined ? [] : [warningIn(part, path, message)];
  });
}

/** Warns if a scenario refers to its level in the wrong letter case. */
export function miscasedLevel(files: Files, scenario: Document): Problem[] {
  const { level, files: carried } = isRecord(scenario.value) ? scenario.value : {};
  const message = typeof level === 'string' && !carried ? caseWarning(files, scenario.file, level) : undefined;
  return message === undefined ? [] : [{ ...scenario.problemAt(['level'], message), severity: 'warning' }];
}
