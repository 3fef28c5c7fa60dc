import type { Files } from '../content/files.ts';
import { levelSchema, scenarioSchema } from '../content/schema/schema.ts';
import { disk } from './disk.ts';

interface Schema {
  /** What a mod's folder calls its copy. */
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
