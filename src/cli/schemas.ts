import { levelSchema, scenarioSchema } from '../content/schema/schema.ts';

interface Schema {
  /** What a mod's folder calls its copy. */
  readonly file: string;
  readonly make: () => object;
}

export const SCHEMAS = {
  level: { file: 'lampblack.schema.json', make: levelSchema },
  scenario: { file: 'scenario.schema.json', make: scenarioSchema },
} satisfies Record<string, Schema>;

export function schemaText({ make }: Schema): string {
  return `${JSON.stringify(make())}\n`;
}
