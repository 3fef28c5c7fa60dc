import { z } from 'zod';
import { ART_SCHEMAS } from '../art/art.ts';
import type { NameSchema } from '../art/names.ts';
import type { JsonSchema, SchemaBuilder } from './schema-builder.ts';

/** The schema definitions of each kind of art recipe, converted from their zod schemas. */
export function recipeDefinitions(to: SchemaBuilder): Record<string, JsonSchema> {
  const name: NameSchema = (set) => z.string().meta({ allOf: [to.name({ is: 'name', set })] });
  const kinds = Object.entries(ART_SCHEMAS).map(([set, schemaFor]) => [`recipe.${set}`, schemaFor(name)] as const);
  const { properties, definitions } = z.toJSONSchema(z.object(Object.fromEntries(kinds)), {
    target: 'draft-7',
    io: 'input',
    override({ jsonSchema }) {
      if (jsonSchema.description) jsonSchema.markdownDescription = jsonSchema.description;
      // JSON Schema patterns have no flags, and hex digits may be of either case.
      if (jsonSchema.pattern) jsonSchema.pattern = jsonSchema.pattern.replaceAll('[0-9a-f]', '[0-9a-fA-F]');
    },
  });
  return { ...(properties as Record<string, JsonSchema>), ...(definitions as Record<string, JsonSchema>) };
}
