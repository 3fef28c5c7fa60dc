import { createScanner } from 'jsonc-parser';
import { closestWord } from '../rules/language/source-context.ts';
import { ID_SETS, NAME_SETS } from './level/catalogue.ts';
import { LEVEL_KEYS } from './level/level-keys.ts';
import { parseJsonc } from './parse.ts';
import { isJsonPath } from './paths.ts';
import { SCENARIO_KEYS } from './scenario/scenario-keys.ts';

/**
 * What a file is. A `foreign` file belongs to another program, and an `unclear` one may or may not be Lampblack's. An
 * `unreadable` one, such as an empty file, is too broken to identify, and is always reported.
 */
export type FileKind = 'level' | 'library' | 'scenario' | 'foreign' | 'unclear' | 'unreadable';

/** The top-level keys whose value is an object or a list, with the bracket that opens it. */
const SECTIONS = new Map([
  ...[...ID_SETS, ...NAME_SETS, 'patches'].map((key) => [key, '{'] as const),
  ['use', '['],
  ['steps', '['],
]);
const KNOWN_KEYS = Object.keys({ ...LEVEL_KEYS, ...SCENARIO_KEYS });
const OWN_SCHEMA = /(lampblack|scenario)\.schema\.json"$/;
const USUAL_NAME = /(^|[/\\])(level|scenario)\.json$/i;

/** Maps each top-level key to the first token of its value. It works on tokens, so syntax errors do not stop it. */
function scanTopLevel(text: string): Map<string, string> {
  const members = new Map<string, string>();
  const scanner = createScanner(text, true);
  let depth = 0;
  let [previous, beforePrevious] = ['', ''];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (previous === ':' && depth <= 1) members.set(beforePrevious.replaceAll(/["'‘’“”]/g, ''), token);
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    [previous, beforePrevious] = [token, previous];
  }
  return members;
}

function kindByKeys(keys: readonly string[]): FileKind {
  if (keys.includes('steps') || keys.includes('level')) return 'scenario';
  return keys.some((key) => ID_SETS.includes(key)) ? 'level' : 'library';
}

/** Tells Lampblack's files from other JSON, even when they have a syntax error, a misspelt key or the wrong encoding. */
export function identifyFile(path: string, bytes: Uint8Array): FileKind {
  // Removing zero bytes reveals the ASCII keys of a UTF-16 file. Loading then reports the wrong encoding.
  const text = new TextDecoder().decode(bytes).replaceAll(/\0|\uFFFD/g, '');
  if (!isJsonPath(path) && !/^\s*(\{|\/[/*])/.test(text)) return 'foreign';
  const scanned = scanTopLevel(text);
  const members = new Map(
    [...scanned].map(([key, token]) => [KNOWN_KEYS.includes(key) ? key : (closestWord(key, KNOWN_KEYS) ?? key), token]),
  );
  const keys = [...members.keys()];
  const usualName = USUAL_NAME.exec(path)?.[2].toLowerCase();
  const kind = kindByKeys(usualName === 'level' ? [...keys, 'rooms'] : keys);
  const unknown = keys.filter((key) => !KNOWN_KEYS.includes(key)).length;
  const sections = keys.filter((key) => SECTIONS.get(key) === members.get(key)).length;
  const hasSection = sections > 0;
  const hasFormat = /^"?\d+"?$/.test(members.get('format') ?? '');

  if (OWN_SCHEMA.test(members.get('$schema') ?? '') || (hasFormat && (hasSection || unknown === 0))) return kind;
  if (usualName && (hasFormat || hasSection || unknown === 0)) return usualName === 'level' ? kind : 'scenario';
  // A stray bracket hides the keys after it, so `format` is sought at any depth.
  const mayBeOwn = keys.length === 0 || hasSection || /"format"\s*:\s*\d/.test(text);
  if (mayBeOwn && isJsonPath(path) && parseJsonc(text).value === undefined)
    return sections > unknown ? kind : 'unreadable';
  // A JSON Schema has `properties` too.
  if (scanned.has('$schema') || scanned.has('type')) return hasFormat ? 'unclear' : 'foreign';
  if (sections > unknown) return kind;
  return hasFormat || (hasSection && 2 * unknown < keys.length) ? 'unclear' : 'foreign';
}

export const isOwnKind = (kind: FileKind): boolean => kind === 'level' || kind === 'library' || kind === 'scenario';
