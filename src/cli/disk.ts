import { readFileSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import type { Files } from '../content/files.ts';
import { ownFile } from './own-files.ts';
import { realFileIn } from './within.ts';

const ASSETS = ownFile('assets');

export const disk: Files = {
  read: async (path, level) => readFile(level === undefined ? path : await realFileIn(dirname(level), path)),
  resolve: (from, relative) => (isAbsolute(relative) ? relative : join(dirname(from), relative)),
  stock: Object.fromEntries(
    readdirSync(ASSETS, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.json'))
      .map((file) => [`assets/${file.replaceAll('\\', '/')}`, readFileSync(join(ASSETS, file), 'utf8')]),
  ),
};
