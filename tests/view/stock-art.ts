import { parse } from 'jsonc-parser';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Art } from '../../src/content/art/art.ts';
import { materialSchema } from '../../src/content/art/materials.ts';
import type { NameSchema } from '../../src/content/art/names.ts';
import { particlesSchema } from '../../src/content/art/particles.ts';
import { styleSchema } from '../../src/content/art/styles.ts';
import { vec } from '../../src/space/math/vector.ts';
import type { Room } from '../../src/space/terrain/room.ts';
import { extrudeBox } from '../../src/space/terrain/room.ts';

type Triple = [number, number, number];

const read = (kind: string): Record<string, unknown> => parse(readFileSync(`assets/${kind}.json`, 'utf8'))[kind];
const name: NameSchema = (kind) => (kind === 'materials' ? z.enum(Object.keys(read(kind))) : z.string());

function load<T>(kind: string, schema: z.ZodType<T>): Map<string, T> {
  return new Map(Object.entries(read(kind)).map(([key, value]) => [key, schema.parse(value)]));
}

/** The stock materials, styles and particles. */
export const art: Art = {
  materials: load('materials', materialSchema(name)),
  styles: load('styles', styleSchema(name)),
  particles: load('particles', particlesSchema()),
  models: new Map(),
  sounds: new Map(),
};

export function room(id: string, min: Triple, max: Triple, style = 'hall'): Room {
  const spec = art.styles.get(style);
  if (!spec) throw new Error(`There is no style "${style}".`);
  return { id, ...extrudeBox({ min: vec(...min), max: vec(...max) }), style, ...spec };
}
