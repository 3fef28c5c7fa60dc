import { SHOWS_ARGS } from '../../rules/appearance/stimulus-cues.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Form, type Keys } from '../../rules/language/form.ts';
import { RECEPTRON_ARGS } from '../../rules/react/compile-rules.ts';
import { VALUE_FORM, listForm, objectForm, optionalKey, tableForm } from './key-builders.ts';
import { usable } from './usable.ts';

/** What a patch writes in place of a rule, to remove the rule. */
export const REMOVAL_ARGS = {
  id: arg.explained('The `id` of the rule to remove.', arg.words),
  remove: arg.explained('`true` drops the rule that has this `id`.', arg.flag),
};

const metas = listForm(arg.type('Meta').form);

function traitKeys(rule: (form: Form) => Form): Keys {
  return {
    with: optionalKey(metas, 'Metaproperties that it has. A later one outranks an earlier one.'),
    without: optionalKey(metas, 'Inherited metaproperties that it sheds.'),
    props: optionalKey({ is: 'props' }, 'Property → the fields that it sets. `null` sheds an inherited property.'),
    sources: optionalKey(
      listForm(rule({ is: 'source' })),
      'The stimuli that it emits, in addition to those that it inherits.',
    ),
    receptrons: optionalKey(
      listForm(rule(objectForm(RECEPTRON_ARGS))),
      'How it reacts to stimuli. These run before those that it inherits.',
    ),
    links: optionalKey(
      { is: 'links' },
      'Flavor → a list of ids, or of `{ "to": id }` with data. A type links to types.',
    ),
    vars: optionalKey(tableForm(VALUE_FORM), 'Name → initial value, for variables of which each entity has its own.'),
    usable: optionalKey(
      usable.form,
      'It can be used only `if` a test is true; `otherwise` the player is shown this line.',
    ),
  };
}

/** The keys that types and entities share. */
export const TRAIT_KEYS = traitKeys((form) => form);

/** The keys of a patch, and of a placement's change to an entity of its group. These may also remove rules. */
export const CHANGE_KEYS = traitKeys((form) => either(form, objectForm(REMOVAL_ARGS)));

export const TYPE_KEYS = {
  is: optionalKey(arg.type().form, 'Its parent: another type, or one of the roots `Object`, `Meta` and `Stimulus`.'),
  about: arg.explained('One line of help on what it is.', arg.optional(arg.words)),
  shows: optionalKey(
    objectForm(SHOWS_ARGS),
    'How a stimulus is seen and heard. `{}` means that it is invisible and silent.',
  ),
  ...TRAIT_KEYS,
};
