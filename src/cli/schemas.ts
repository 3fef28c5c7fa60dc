import { mkdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorMessage, type Files } from '../content/files.ts';
import { identifyFile, isOwnKind } from '../content/identify.ts';
import { levelSchema, scenarioSchema } from '../content/schema/schema.ts';
import { disk } from './disk.ts';
import { isFolder } from './select-files.ts';
import { UsageError, ignoreMissing } from './usage-error.ts';
import { writeAtomically } from './write-atomically.ts';

interface Schema {
  /** The schema's file name in a mod's folder. */
  readonly file: string;
  readonly make: (stock: Files['stock']) => object;
}

export const SCHEMAS = {
  level: { file: 'lampblack.schema.json', make: levelSchema },
  scenario: { file: 'scenario.schema.json', make: scenarioSchema },
} satisfies Record<string, Schema>;

export function schemaText({ make }: Schema): string {
  return `${JSON.stringify(make(disk.stock))}\n`;
}

/** @param out A file, or a folder in which the schema gets its usual name. */
export async function writeSchema(schema: Schema, out: string): Promise<void> {
  const path = isFolder(out) || out.endsWith('/') ? join(out, schema.file) : out;
  try {
    const existing = await realpath(path).catch(ignoreMissing);
    const kind = existing && (await stat(existing)).isFile() && identifyFile(path, await readFile(existing));
    if (kind && isOwnKind(kind)) throw new Error(`it is a ${kind}, which would be lost.`);
    await mkdir(dirname(path), { recursive: true });
    await writeAtomically(existing ?? path, schemaText(schema));
  } catch (error) {
    throw new UsageError(`Cannot write ${path}: ${errorMessage(error)}`);
  }
}
