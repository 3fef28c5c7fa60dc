import { VOCABULARY } from '../../game/vocabulary.ts';
import type { Form, Key, Keys } from '../../rules/language/form.ts';
import type { StockEntry, StockIndex } from './stock-index.ts';

export type Schema = Readonly<Record<string, unknown>>;

export interface Offer {
  readonly name: string;
  readonly help: string;
}

type Name = Extract<Form, { is: 'name' }>;

export const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });

/** VS Code shows the Markdown, and other editors the plain text. Draft 7 ignores what stands beside a `$ref`. */
export const described = (schema: Schema, help: string): Schema => ({
  ...('$ref' in schema ? { allOf: [schema] } : schema),
  description: help,
  markdownDescription: help,
});

export const oneOfThese = (offers: readonly Offer[]): Schema => ({
  enum: offers.map(({ name }) => name),
  markdownEnumDescriptions: offers.map(({ help }) => help),
});

/** Any text will do, since a level has names of its own. */
export const offering = (offers: readonly Offer[]): Schema =>
  offers.length === 0 ? { type: 'string' } : { type: 'string', anyOf: [oneOfThese(offers), {}] };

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
export class Translator {
  readonly definitions: Record<string, Schema> = {};

  constructor(readonly stock: StockIndex) {}

  /** @param around The help of what it stands in, for keys that have none. */
  form(form: Form, around = ''): Schema {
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
        return ref(`${form.gives ?? 'any'}Expression`);
      case 'list':
        return { type: 'array', items: this.form(form.of, around), minItems: form.length, maxItems: form.length };
      case 'keys':
        return this.object(form.keys, around);
      case 'table':
        return {
          type: 'object',
          propertyNames: form.names === undefined ? undefined : this.name({ is: 'name', set: form.names }),
          additionalProperties: this.form(form.of, around),
        };
      case 'either':
        return { anyOf: form.forms.map((each) => this.form(each, around)) };
      case 'recipe':
        return ref(`recipe.${form.set}`);
      default:
        return ref(form.is);
    }
  }

  /** @param others Further keys that it may have, which another schema checks. */
  object(keys: Keys, around = '', others: readonly string[] = []): Schema {
    return {
      type: 'object',
      properties: { ...Object.fromEntries(others.map((name) => [name, {}])), ...this.properties(keys, around) },
      required: Object.keys(keys).filter((name) => !keys[name].optional),
      additionalProperties: false,
    };
  }

  properties(keys: Keys, around = ''): Record<string, Schema> {
    return Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, this.key(key, around)]));
  }

  /** The names of a set that every level has. */
  offers({ set, roots = [] }: Omit<Name, 'is'>): Offer[] {
    const coded = Object.entries(VOCABULARY).flatMap(([name, words]) => (name === set ? [...words.values()] : []));
    const written = this.stock
      .entries(set)
      .filter(({ name }) => roots.length === 0 || roots.some((root) => root === this.stock.rootOf(name)))
      .map((entry) => ({ name: entry.name, help: helpOf(entry) }));
    return [...coded, ...written];
  }

  name(form: Name): Schema {
    const id = ['name', form.set, ...(form.roots ?? [])].join('.');
    this.definitions[id] ??= offering(this.offers(form));
    return ref(id);
  }

  private key({ form, fallback, help, shape }: Key, around: string): Schema {
    const usual = fallback === undefined ? '' : `Default: \`${JSON.stringify(fallback)}\`.`;
    const lines = help === undefined ? [`Takes: ${shape}.`, around] : [help, `${rangeOf(form)} ${usual}`.trim()];
    const text = lines.filter((line) => line !== '').join('\n\n');
    return { ...described(this.form(form, help ?? around), text), default: fallback };
  }
}
