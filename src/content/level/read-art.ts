import { z } from 'zod';
import type { Scope } from '../../rules/language/source-context.ts';
import { ART_SCHEMAS, type Art } from '../art/art.ts';
import { checkRecipe } from '../art/issues.ts';
import type { ArtKind, NameSchema } from '../art/names.ts';
import type { Catalogue } from './catalogue.ts';

function namesIn(scope: Scope): NameSchema {
  return (kind) =>
    z.string().transform((name, context) => {
      const keys = scope.keys(kind);
      if (!keys.has(name)) {
        const message = scope.unknown(kind, name, keys);
        context.addIssue({ code: 'custom', message, params: { isFollowOnError: message === '' } });
      }
      return keys.get(name) ?? name;
    });
}

/** The stock library is the same for every level, so each of its entries is checked once. */
const checkedStock = new WeakMap<object, unknown>();

/** Validates every art recipe against its schema. `readArtFiles` reads the files that they refer to. */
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
        spec = checkRecipe(schema, written, site);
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
    undecodable: new Set(),
  };
}
