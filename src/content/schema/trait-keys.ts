import { SHOWS_ARGS } from '../../rules/appearance/signs.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Form, type Keys } from '../../rules/language/form.ts';
import { RECEPTRON_ARGS } from '../../rules/react/compile-rules.ts';
import { usable } from '../level/usable.ts';
import { VALUE, listOf, may, objectOf, tableOf } from './keys.ts';

/** What a patch writes in place of a rule, to remove the rule. */
export const REMOVAL_ARGS = {
  id: arg.explained('The `id` of the rule to remove.', arg.words),
  remove: arg.explained('`true` drops the rule that has this `id`.', arg.flag),
};

const metas = listOf(arg.type('Meta').form);

function traitKeys(rule: (form: Form) => Form): Keys {
  return {
    with: may(metas, 'Metaproperties that it has. A later one outranks an earlier one.'),
    without: may(metas, 'Inherited metaproperties that it sheds.'),
    props: may({ is: 'props' }, 'Property → the fields that it sets. `null` sheds an inherited property.'),
    sources: may(listOf(rule({ is: 'source' })), 'The stimuli that it emits, in addition to those that it inherits.'),
    receptrons: may(
      listOf(rule(objectOf(RECEPTRON_ARGS))),
      'How it reacts to stimuli. These run before those that it inherits.',
    ),
    links: may({ is: 'links' }, 'Flavor → a list of ids, or of `{ "to": id }` with data. A type links to types.'),
    vars: may(tableOf(VALUE), 'Name → initial value, for variables of which each entity has its own.'),
    usable: may(usable.form, 'It can be used only `if` a test is true; `otherwise` the player is shown this line.'),
  };
}

/** The keys that types and entities share. */
export const TRAIT_KEYS = traitKeys((form) => form);

/** The keys of a patch, and of a placement's change to an entity of its group. These may also remove rules. */
export const CHANGE_KEYS = traitKeys((form) => either(form, objectOf(REMOVAL_ARGS)));

export const TYPE_KEYS = {
  is: may(arg.type().form, 'Its parent: another type, or one of the roots `Object`, `Meta` and `Stimulus`.'),
  about: arg.explained('One line of help on what it is.', arg.optional(arg.words)),
  shows: may(objectOf(SHOWS_ARGS), 'How a stimulus is seen and heard. `{}` means that it is invisible and silent.'),
  ...TRAIT_KEYS,
};
