import { parse } from 'jsonc-parser';
import { readFileSync, readdirSync } from 'node:fs';
import { z } from 'zod';
import { soundSchema, type SoundSpec } from '../../src/content/art/sounds.ts';

const FOLDER = new URL('../../assets/', import.meta.url);

export const schema = soundSchema(() => z.string());
export const recipe = (written: z.input<typeof schema>): SoundSpec => schema.parse(written);

export function stockSounds(): Map<string, SoundSpec> {
  const library = z.object({ sounds: z.record(z.string(), schema).default({}) });
  const files = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.json'));
  return new Map(
    files.flatMap((file) => Object.entries(library.parse(parse(readFileSync(new URL(file, FOLDER), 'utf8'))).sounds)),
  );
}
