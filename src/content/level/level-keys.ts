import * as arg from '../../rules/language/args.ts';
import type { Form, Keys } from '../../rules/language/form.ts';
import {
  TEXT_FORM,
  VALUE_FORM,
  listForm,
  objectForm,
  optionalKey,
  requiredKey,
  setKey,
  tableForm,
} from './key-builders.ts';
import { FILE_FORMAT } from './parts.ts';
import { CONTENT_KEYS, GROUP_KEYS } from './place-groups.ts';
import { APPEARANCE_KEYS } from './read-appearances.ts';
import { HAPPENING_ARGS } from './read-happenings.ts';
import { HORIZON_ARG } from './read-horizon.ts';
import { OBJECTIVE_ARGS } from './read-objectives.ts';
import { MOON_ARGS } from './read-terrain.ts';
import { CHANGE_KEYS, TYPE_KEYS } from './trait-keys.ts';

const recipes = (set: string, help: string): Keys => ({ [set]: optionalKey(tableForm({ is: 'recipe', set }), help) });
const DECLARATIONS: Form = tableForm(tableForm(VALUE_FORM));

export const FILE_KEYS: Keys = {
  $schema: optionalKey(TEXT_FORM, 'The path of this schema, for editors. The game ignores it.'),
  format: requiredKey({ is: 'choice', choices: [FILE_FORMAT] }, 'The version of the file format.'),
};

/** The plain values at the top of a level. */
export const LEVEL_ARGS = {
  name: arg.explained('The title of the briefing.', arg.optional(arg.words)),
  about: arg.explained('The text of the briefing.', arg.optional(arg.words)),
  overlay: arg.explained('Whether the level starts with the overlay on.', arg.optional(arg.flag)),
};

/**
 * Every key of a level, with everything that may be nested under it. The loader, the editor and the schema all read
 * this.
 */
export const LEVEL_KEYS: Keys = {
  ...FILE_KEYS,
  name: LEVEL_ARGS.name,
  about: LEVEL_ARGS.about,
  use: optionalKey(listForm(TEXT_FORM), "Libraries, by their paths from this file, inside the level's folder."),
  overlay: LEVEL_ARGS.overlay,
  moon: optionalKey(objectForm(MOON_ARGS), 'The light on rooms that are open to the sky.'),
  horizon: optionalKey(
    HORIZON_ARG.form,
    'What lies beyond the level. A list shares the compass equally, from −z round to the left.',
  ),
  ...CONTENT_KEYS,
  vars: optionalKey(tableForm(VALUE_FORM), 'Name → initial value. A variable keeps its kind: number, boolean or text.'),
  properties: optionalKey(DECLARATIONS, "Name → fields with their defaults: the level's own properties."),
  flavors: optionalKey(DECLARATIONS, "Name → data fields with their defaults: the level's own kinds of link."),
  types: setKey(TYPE_KEYS, 'Name → a type of object, a metaproperty or a stimulus. It hides a stock one of that name.'),
  patches: optionalKey(tableForm(objectForm(CHANGE_KEYS), 'types'), 'Stock type → changes to it, for this level.'),
  groups: setKey(
    GROUP_KEYS,
    'Name → rooms, solids, entities and events that `places` can put into the level many times.',
  ),
  objectives: setKey(OBJECTIVE_ARGS, 'Id → something that the player must do, or must not.'),
  happenings: setKey(HAPPENING_ARGS, 'Name → something that the chronicle records and counts.'),
  appearances: setKey(APPEARANCE_KEYS, 'Name → a rule for how a state looks.'),
  behaviours: optionalKey(tableForm({ is: 'node' }), 'Name → a behaviour tree, for `Brain.tree` to name.'),
  hud: optionalKey(
    tableForm({ is: 'hudElement' }, 'hud'),
    'Name → an element of the HUD. A stock name replaces that element, and `null` removes it.',
  ),
  ...recipes('materials', 'Name → a surface: how it looks, and how steps on it sound.'),
  ...recipes('styles', 'Name → the materials and the trim of a kind of room.'),
  ...recipes('models', 'Name → the shape and the animations of an entity, for `Model.asset` to name.'),
  ...recipes('particles', 'Name → flames, smoke, sparks or the like.'),
  ...recipes('sounds', 'Name → a sound.'),
  ...recipes('images', "Name → a picture from the level's folder."),
};
