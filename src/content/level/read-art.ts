import { z } from 'zod';
import { didYouMean, nounOf, quote, wrongKind, type Scope, type Site } from '../../rules/language/site.ts';
import { ART_SCHEMAS, type Art } from '../art/art.ts';
import type { ArtKind, NameSchema } from '../art/names.ts';
import type { Catalogue } from './catalogue.ts';

function namesIn(scope: Scope): NameSchema {
  return (kind) =>
    z.string().transform((name, context) => {
      const keys = scope.keys(kind);
      const message = `There is no ${nounOf(kind)} ${quote(name)}.`;
      if (!keys.has(name)) context.addIssue({ code: 'custom', message: message + didYouMean(name, keys.keys()) });
      return keys.get(name) ?? name;
    });
}

function report(issue: z.core.$ZodIssue, site: Site): void {
  const here = site.at(...issue.path.map((step) => (typeof step === 'number' ? step : String(step))));
  if (issue.code === 'unrecognized_keys') {
    for (const key of issue.keys) here.at(key).complain(`Unknown key ${quote(key)}.`, true);
  } else if (issue.code !== 'invalid_type') here.complain(issue.message);
  else if (issue.input === undefined) here.complain(`${quote(issue.path.at(-1))} is missing here.`);
  else here.complain(wrongKind(`${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}`, issue.input));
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
        const result = schema.safeParse(written, { reportInput: true });
        for (const issue of result.error?.issues ?? []) report(issue, site);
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
  };
}
