import { VOCABULARY } from '../../game/vocabulary.ts';
import type { Form, Key, Keys } from '../../rules/language/form.ts';
import type { StockEntry, StockIndex } from './stock-index.ts';

export type JsonSchema = Readonly<Record<string, unknown>>;

/** A value that a text editor suggests, with its help. */
export interface SchemaSuggestion {
  readonly name: string;
  readonly help: string;
}

type Name = Extract<Form, { is: 'name' }>;

export const definitionRef = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });

/**
 * Adds help to a schema: Markdown for VS Code, and plain text for other editors. Draft 7 ignores the siblings of a
 * `$ref`, so one is wrapped in `allOf`.
 */
export const withDescription = (schema: JsonSchema, help: string): JsonSchema => ({
  ...('$ref' in schema ? { allOf: [schema] } : schema),
  description: help,
  markdownDescription: help,
});

export const enumOf = (suggestions: readonly SchemaSuggestion[]): JsonSchema => ({
  enum: suggestions.map(({ name }) => name),
  markdownEnumDescriptions: suggestions.map(({ help }) => help),
});

/** Suggests these names but accepts any text, since a level defines names of its own. */
export const suggesting = (suggestions: readonly SchemaSuggestion[]): JsonSchema =>
  suggestions.length === 0 ? { type: 'string' } : { type: 'string', anyOf: [enumOf(suggestions), {}] };

const finite = (bound: number | undefined): number | undefined => (Number.isFinite(bound) ? bound : undefined);

function rangeOf(form: Form): string {
  const [min, max] = form.is === 'number' ? [finite(form.min), finite(form.max)] : [];
  if (min === undefined) return max === undefined ? '' : `At most ${max}.`;
  return max === undefined ? `At least ${min}.` : `From ${min} to ${max}.`;
}

function helpOf({ file, written: { about, is } }: StockEntry): string {
  const where = typeof is === 'string' ? `A kind of \`${is}\`, in ${file}.` : `In ${file}.`;
  return typeof about === 'string' ? `${about}\n\n${where}` : where;
}

/** Turns forms into JSON Schema. */
export class SchemaBuilder {
  readonly definitions: Record<string, JsonSchema> = {};

  constructor(readonly stock: StockIndex) {}

  /** @param parentHelp The help of the enclosing key, used for keys that have none. */
  form(form: Form, parentHelp = ''): JsonSchema {
    switch (form.is) {
      case 'anything':
        return {};
      case 'flag':
        return { type: 'boolean' };
      case 'number':
        return { type: form.whole ? 'integer' : 'number', minimum: finite(form.min), maximum: finite(form.max) };
      case 'text':
        return { type: 'string', pattern: form.pattern };
      case 'choice':
        return { enum: form.choices };
      case 'name':
        return this.name(form);
      case 'expression':
        return definitionRef(`${form.gives ?? 'any'}Expression`);
      case 'list':
        return { type: 'array', items: this.form(form.of, parentHelp), minItems: form.length, maxItems: form.length };
      case 'keys':
        return { ...this.object(form.keys, parentHelp), anyOf: form.alternatives?.map((required) => ({ required })) };
      case 'table':
        return {
          type: 'object',
          propertyNames: form.names === undefined ? undefined : this.name({ is: 'name', set: form.names }),
          additionalProperties: this.form(form.of, parentHelp),
        };
      case 'either':
        return { anyOf: form.forms.map((each) => this.form(each, parentHelp)) };
      case 'recipe':
        return definitionRef(`recipe.${form.set}`);
      default:
        return definitionRef(form.is);
    }
  }

  /** @param others Further keys to allow, which another schema validates. */
  object(keys: Keys, parentHelp = '', others: readonly string[] = []): JsonSchema {
    return {
      type: 'object',
      properties: { ...Object.fromEntries(others.map((name) => [name, {}])), ...this.properties(keys, parentHelp) },
      required: Object.keys(keys).filter((name) => !keys[name].optional),
      additionalProperties: false,
    };
  }

  properties(keys: Keys, parentHelp = ''): Record<string, JsonSchema> {
    return Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, this.key(key, parentHelp)]));
  }

  /** The built-in and stock names of a set, which every level has. */
  suggestions({ set, roots = [] }: Omit<Name, 'is'>): SchemaSuggestion[] {
    const builtIn = Object.entries(VOCABULARY).flatMap(([name, words]) => (name === set ? [...words.values()] : []));
    const written = this.stock
      .entries(set)
      .filter(({ name }) => roots.length === 0 || roots.some((root) => root === this.stock.rootOf(name)))
      .map((entry) => ({ name: entry.name, help: helpOf(entry) }));
    return [...builtIn, ...written];
  }

  name(form: Name): JsonSchema {
    const id = ['name', form.set, ...(form.roots ?? [])].join('.');
    this.definitions[id] ??= suggesting(this.suggestions(form));
    return definitionRef(id);
  }

  private key({ form, fallback, help, shape }: Key, parentHelp: string): JsonSchema {
    const usual = fallback === undefined ? '' : `Default: \`${JSON.stringify(fallback)}\`.`;
    const lines = help === undefined ? [`Takes: ${shape}.`, parentHelp] : [help, `${rangeOf(form)} ${usual}`.trim()];
    const text = lines.filter((line) => line !== '').join('\n\n');
    return { ...withDescription(this.form(form, help ?? parentHelp), text), default: fallback };
  }
}
