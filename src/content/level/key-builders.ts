// Builders for declaring a key that the loader reads by hand, and so has a `Form` and help but no `Arg`.
import type { FieldSpec } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Form, type Key, type Keys } from '../../rules/language/form.ts';

export const TEXT_FORM: Form = { is: 'text' };
export const VALUE_FORM = either({ is: 'number' }, { is: 'flag' }, TEXT_FORM);

export const listForm = (of: Form): Form => ({ is: 'list', of });
export const tableForm = (of: Form, names?: string): Form => ({ is: 'table', of, names });
export const objectForm = (keys: Keys): Form => ({ is: 'keys', keys });
export const requiredKey = (form: Form, help: string): Key => ({ form, help });
export const optionalKey = (form: Form, help: string): Key => ({ form, help, optional: true });
/**
 * An optional key that holds a table of named objects, each with these keys.
 * @param alternatives Each object needs all the keys of one of these lists.
 */
export const setKey = (keys: Keys, help: string, alternatives?: readonly (readonly string[])[]): Key =>
  optionalKey(tableForm({ is: 'keys', keys, alternatives }), help);

/** The `about` key, where only people read it. */
export const aboutArg = arg.explained(
  'A note for people who read the file. The game ignores it.',
  arg.optional(arg.words),
);

function formOfField({ initial, min, max, choices, refersTo }: FieldSpec): Form {
  if (typeof initial === 'number') return { is: 'number', min, max };
  if (typeof initial === 'boolean') return { is: 'flag' };
  return choices ? { is: 'choice', choices } : refersTo ? { is: 'name', set: refersTo } : TEXT_FORM;
}

/** The fields of a property or a flavor, as the keys that set them. */
export function keysOfFields(specs: Readonly<Record<string, FieldSpec>>): Keys {
  return Object.fromEntries(
    Object.entries(specs).map(([name, spec]) => {
      const help = spec.unit ? `${spec.help} Unit: ${spec.unit}.` : spec.help;
      return [name, { ...optionalKey(formOfField(spec), help), fallback: spec.initial }];
    }),
  );
}
