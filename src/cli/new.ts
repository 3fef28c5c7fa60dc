import { lstatSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorMessage } from '../content/files.ts';
import { packagePath } from './package-path.ts';
import { SCHEMAS, schemaText } from './schemas.ts';
import { UsageError } from './usage-error.ts';

const STARTER = packagePath('src/cli/starter');

/** The `new` command: writes the starter mod, and returns its paths. It writes nothing if any of the files exists. */
export function startMod(folder: string): string[] {
  const files = [
    ...readdirSync(STARTER).map((name) => ({ name, text: readFileSync(join(STARTER, name), 'utf8') })),
    ...Object.values(SCHEMAS).map((schema) => ({ name: schema.file, text: schemaText(schema) })),
  ].map(({ name, text }) => ({ path: join(folder, name), text }));
  try {
    const taken = files.find(({ path }) => lstatSync(path, { throwIfNoEntry: false }));
    if (taken) throw new Error(`${taken.path} is there already, and nothing is ever written over.`);
    mkdirSync(folder, { recursive: true });
    for (const { path, text } of files) writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    throw new UsageError(`No mod was started in ${folder}: ${errorMessage(error)}`);
  }
  return files.map(({ path }) => path);
}
