import { SHOWS_ARGS } from '../../rules/appearance/signs.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Form, type Keys } from '../../rules/language/form.ts';
import { RECEPTRON_ARGS } from '../../rules/react/compile-rules.ts';
import { PLACE_ARGS } from '../level/populate.ts';
import { usable } from '../level/usable.ts';
import { TEXT, VALUE, explain, listOf, may, needs, objectOf, tableOf } from './keys.ts';

const REMOVAL = objectOf({
  id: { ...RECEPTRON_ARGS.id, optional: false },
  remove: needs({ is: 'flag' }, '`true` drops the rule that has this `id`.'),
});

const metas = listOf(arg.type('Meta').form);

function traitKeys(rule: (form: Form) => Form): Keys {
  return {
    with: may(metas, 'Metaproperties that it has. A later one outranks an earlier one.'),
    without: may(metas, 'Inherited metaproperties that it sheds.'),
    props: may({ is: 'props' }, 'Property → the fields that it sets. `null` sheds an inherited property.'),
    sources: may(listOf(rule({ is: 'source' })), 'The stimuli that it gives off, beside those that it inherits.'),
    receptrons: may(
      listOf(rule(objectOf(RECEPTRON_ARGS))),
      'How it answers stimuli. These run before those that it inherits.',
    ),
    links: may({ is: 'links' }, 'Flavor → a list of ids, or of `{ "to": id }` with data. A type links to types.'),
    vars: may(tableOf(VALUE), 'Name → first value, for variables of which each entity has its own.'),
    usable: may(usable.form, 'A hand can use it only `if` a test holds; `otherwise` the player is shown this line.'),
  };
}

/** For a patch, and for a place's change to an entity of its group. */
export const CHANGE_KEYS = traitKeys((form) => either(form, REMOVAL));

export const TYPE_KEYS: Keys = {
  is: may(arg.type().form, 'Its parent: another type, or one of the roots `Object`, `Meta` and `Stimulus`.'),
  about: may(TEXT, 'One line of help on what it is.'),
  shows: may(objectOf(SHOWS_ARGS), 'How a stimulus is seen and heard. `{}` means that it is not.'),
  ...traitKeys((form) => form),
};

export const TURN_HELP = {
  yaw: 'Degrees about the upright axis. 0 faces −z, and more turns left.',
  pitch: 'Degrees about its x axis.',
  roll: 'Degrees about its z axis.',
};

export const ENTITY_KEYS: Keys = {
  is: needs(arg.type('Object').form, 'Its type.'),
  ...explain(PLACE_ARGS, {
    at: 'Its position in metres, with y up. Most things stand on it; some are centred on it.',
    ...TURN_HELP,
    scale: 'Stretches its body and its model: one factor, or one for each axis.',
    difficulty: 'The difficulties on which it is there. Left out, all of them.',
  }),
  ...traitKeys((form) => form),
};
