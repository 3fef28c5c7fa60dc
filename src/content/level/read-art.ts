import { z } from 'zod';
import { unknownKey } from '../../rules/language/keyed.ts';
import { closest, didYouMean, isRecord, quote, wrongKind, type Scope, type Site } from '../../rules/language/site.ts';
import { ART_SCHEMAS, type Art } from '../art/art.ts';
import type { ArtKind, NameSchema } from '../art/names.ts';
import type { Catalogue } from './catalogue.ts';

function namesIn(scope: Scope): NameSchema {
  return (kind) =>
    z.string().transform((name, context) => {
      const keys = scope.keys(kind);
      if (!keys.has(name)) {
        const message = scope.unknown(kind, name, keys);
        context.addIssue({ code: 'custom', message, params: { isNoNews: message === '' } });
      }
      return keys.get(name) ?? name;
    });
}

type Issue = z.core.$ZodIssue;

/** Gives an unknown key the keys that its object may have, which only the schema at fault knows. */
const withKnownKeys: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject
    ? Object.keys(issue.inst.shape).join(' ')
    : undefined;

/** Of the forms that a value may take, the one that it comes closest to. None if it is of no such kind at all. */
function likeliest(forms: readonly Issue[][]): Issue[] | undefined {
  const isOfKind = (issues: readonly Issue[]): boolean =>
    !issues.some(({ code, path }) => path.length === 0 && (code === 'invalid_type' || code === 'invalid_value'));
  return forms.filter(isOfKind).toSorted((a, b) => a.length - b.length)[0];
}

function notAmong(choices: readonly unknown[], found: unknown): string {
  const hint = typeof found === 'string' ? didYouMean(found, choices.map(String)) : '';
  return wrongKind(choices.map(quote).join(' or '), found) + hint;
}

function kindNoun(expected: string): string {
  const nouns: Record<string, string> = { string: 'text', boolean: 'true or false', array: 'a list', tuple: 'a list' };
  return nouns[expected] ?? (expected === 'int' ? 'a whole number' : expected === 'number' ? 'a number' : 'an object');
}

function report(issues: readonly Issue[], site: Site): void {
  const placeOf = ({ path }: Issue): Site =>
    site.at(...path.map((step) => (typeof step === 'number' ? step : String(step))));
  /** The paths of keys that are there, but misspelt. */
  const meant = new Set<string>();
  for (const issue of issues.filter((each) => each.code === 'unrecognized_keys')) {
    const known = issue.message.split(' ');
    for (const key of issue.keys) {
      placeOf(issue).at(key).complain(unknownKey(key, known), true);
      meant.add([...issue.path, closest(key, known)].join('.'));
    }
  }
  for (const issue of issues.filter((each) => each.code !== 'unrecognized_keys')) {
    const form = issue.code === 'invalid_union' ? likeliest(issue.errors) : undefined;
    if (form) report(form, placeOf(issue));
    else if (!meant.has(issue.path.join('.'))) placeOf(issue).complain(describe(issue));
  }
}

function describe(issue: Issue): string {
  const { input, path } = issue;
  if (issue.code === 'custom') return issue.params?.isNoNews ? '' : issue.message;
  if (input === undefined && path.length > 0) return `${quote(path.at(-1))} is missing here.`;
  if (issue.code === 'invalid_type') return wrongKind(kindNoun(issue.expected), input);
  if (issue.code === 'invalid_value') return notAmong(issue.values, input);
  if (issue.code !== 'invalid_union') return issue.message;
  if ('options' in issue && issue.options && isRecord(input))
    return notAmong(issue.options, input[String(path.at(-1))]);
  const forms = issue.errors.flat().flatMap((each) => {
    if (each.code === 'invalid_value') return each.values.map(quote);
    return each.code === 'invalid_type' ? [kindNoun(each.expected)] : [];
  });
  return forms.length > 0 ? wrongKind([...new Set(forms)].join(' or '), input) : issue.message;
}

/** The stock library is the same for every level, so each of its entries is checked once. */
const checkedStock = new WeakMap<object, unknown>();

export function readArt(catalogue: Catalogue): Art {
  const read = <T>(kind: ArtKind, schemaFor: (name: NameSchema) => z.ZodType<T>): Map<string, T> => {
    const schemas = new Map<Scope, z.ZodType<T>>();
    const specs = new Map<string, T>();
    for (const { key, written, site, part } of catalogue.definitions(kind)) {
      const cacheKey = part.kind === 'stock' && typeof written === 'object' ? written : null;
      let spec = cacheKey ? (checkedStock.get(cacheKey) as T | undefined) : undefined;
      if (spec === undefined) {
        const schema = schemas.get(site.scope) ?? schemaFor(namesIn(site.scope));
        schemas.set(site.scope, schema);
        const result = schema.safeParse(written, { reportInput: true, error: withKnownKeys });
        report(result.error?.issues ?? [], site);
        spec = result.data;
      }
      if (spec === undefined) continue;
      if (cacheKey) checkedStock.set(cacheKey, spec);
      specs.set(key, spec);
    }
    return specs;
  };
  return {
    materials: read('materials', ART_SCHEMAS.materials),
    styles: read('styles', ART_SCHEMAS.styles),
    models: read('models', ART_SCHEMAS.models),
    particles: read('particles', ART_SCHEMAS.particles),
    sounds: read('sounds', ART_SCHEMAS.sounds),
    images: read('images', ART_SCHEMAS.images),
    files: new Map(),
    gltfs: new Map(),
  };
}
