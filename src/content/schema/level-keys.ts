import { OVERLAY_ARGS } from '../../rules/appearance/overlays.ts';
import type { Form, Key, Keys } from '../../rules/language/form.ts';
import { FORMAT } from '../level/parts.ts';
import { PLACEMENT_ARGS } from '../level/place-groups.ts';
import { EVENT_ARGS } from '../level/read-events.ts';
import { HAPPENING_ARGS } from '../level/read-happenings.ts';
import { OBJECTIVE_ARGS } from '../level/read-objectives.ts';
import { MOON_ARGS, ROOM_ARGS, SOLID_ARGS } from '../level/read-terrain.ts';
import { TEXT, VALUE, explain, listOf, may, needs, objectOf, tableOf } from './keys.ts';
import { CHANGE_KEYS, ENTITY_KEYS, TURN_HELP, TYPE_KEYS } from './trait-keys.ts';

const BOX_HELP = {
  min: 'Its lowest corner on every axis, in metres, with y up.',
  max: 'Its highest corner on every axis, in metres, with y up.',
};

const ROOM_KEYS = explain(ROOM_ARGS, {
  ...BOX_HELP,
  name: 'What the map calls it. A room that has a name is a place, of which `npm run tour` takes a picture.',
  view: 'Where that picture is taken from: the `eye`, and its `yaw` and `pitch`.',
  style: 'Its trim, and the defaults of its materials and its light.',
  floor: "The floor's material, which decides how loud steps are. Left out, the style's.",
  walls: "The walls' material. Left out, the style's.",
  ceiling: "The ceiling's material. Left out, the style's.",
  sky: 'Whether it is open to the night. Its top lets the moon in, but still stops things.',
  ambient: "The least light in it. Left out, the style's.",
  ambientColour: "The hue of that light. Left out, the style's.",
  fog: "How thick the fog is. Left out, the style's.",
  fogColour: "The colour of the fog. Left out, the style's.",
  rain: "How hard it rains, if the room is open to the night. Left out, the style's.",
  tone: 'A sound that loops while the player is in it. `""` is silence.',
  music: 'The music that plays while the player is in it. `""` is none.',
});

const SOLID_KEYS = explain(SOLID_ARGS, {
  ...BOX_HELP,
  ...TURN_HELP,
  shape: 'The shape that fills its box.',
  rises: 'Where the high end of a ramp or of stairs is.',
  steps: 'How many steps the stairs have. Left out, enough for easy risers.',
  material: 'What it is made of. Left out, the walls of the room round it.',
});

const EVENT_KEYS: Keys = {
  ...explain(EVENT_ARGS, {
    about: 'A note for whoever reads the file.',
    when: 'The triggers that set it off. Any one is enough, and its subject is `$self`.',
    if: 'It runs only if this holds.',
    once: 'Whether its effects run one time at most.',
    effects: 'What it does, in order.',
  }),
  vars: may(tableOf(VALUE), 'Name → first value, for variables that only this event sees.'),
};

const OBJECTIVE_KEYS = explain(OBJECTIVE_ARGS, {
  text: 'What the player is told to do.',
  take: 'Done while the player has this entity, or `count` things of the type that `is` names.',
  reach: 'Done while the player is in this room.',
  loot: 'Done when the player has stolen this much.',
  done: 'Done while this holds.',
  spare: 'Failed if one of this type dies of something that the player set off.',
  unseen: 'Failed if anyone comes to fight the player.',
  failed: 'Failed if this holds.',
  optional: 'It neither wins nor loses the mission.',
  hidden: 'It is not listed until it is done, failed or revealed. It still counts.',
  irreversible: 'Once done, it stays done.',
  final: 'It can be done only when all other required ones are.',
  difficulty: 'The difficulties on which it is set.',
  order: 'Its place in the list. Ties go by id, and final ones come last.',
});

const HAPPENING_KEYS = explain(HAPPENING_ARGS, {
  when: 'The triggers that make one. Their subject is `$self`.',
  if: 'It is noted only if this holds.',
  told: 'The line that the chronicle tells of it.',
  foretold: 'The line that the glass tells of it, while it is still to come.',
  weight: 'How much it matters, beside other happenings.',
});

const APPEARANCE_KEYS: Keys = {
  ...OVERLAY_ARGS,
  light: may({ is: 'light' }, 'Turns its light on, with these fields of `Light`.'),
  animation: may(TEXT, 'The stance that its model takes.'),
};

const PLACE_KEYS: Keys = {
  ...explain(PLACEMENT_ARGS, {
    group: 'The group that is put here. Its ids become `place.id`.',
    at: "Where the group's origin goes, in metres.",
    yaw: 'Degrees by which it is turned left. With rooms in it, only quarter turns will do.',
  }),
  changes: may(tableOf(objectOf(CHANGE_KEYS)), "The id of one of the group's entities → changes to it, here only."),
};

const setOf = (keys: Keys, help: string): Key => may(tableOf(objectOf(keys)), help);
const recipes = (set: string, help: string): Keys => ({ [set]: may(tableOf({ is: 'recipe', set }), help) });
const DECLARATIONS: Form = tableOf(tableOf(VALUE));

const CONTENTS: Keys = {
  rooms: setOf(ROOM_KEYS, 'Id → a box of air, carved out of the solid world. Rooms that touch are joined there.'),
  solids: setOf(SOLID_KEYS, 'Id → matter that is put back into a room: a box, a ramp, stairs or a cylinder.'),
  entities: setOf(ENTITY_KEYS, 'Id → a thing in the level.'),
  events: setOf(EVENT_KEYS, 'Id → effects that run `when` a trigger fires.'),
  places: setOf(PLACE_KEYS, 'Id → where a copy of a group is put.'),
};

export const FILE_KEYS: Keys = {
  $schema: may(TEXT, 'The path of this schema, for editors. The game ignores it.'),
  format: needs({ is: 'choice', choices: [FORMAT] }, 'The version of the file format.'),
};

/** Every key of a level, and all that may stand under it. */
export const LEVEL_KEYS: Keys = {
  ...FILE_KEYS,
  name: may(TEXT, 'The title of the briefing.'),
  about: may(TEXT, 'The text of the briefing.'),
  use: may(listOf(TEXT), "Libraries, by their paths from this file, inside the level's folder."),
  overlay: may({ is: 'flag' }, 'Whether the level starts with the overlay on.'),
  moon: may(
    objectOf(
      explain(MOON_ARGS, {
        yaw: 'Where it stands, in degrees. 0 is −z, and more turns left.',
        pitch: 'Its height above the horizon, in degrees.',
        brightness: 'The light that it gives.',
      }),
    ),
    'The light on rooms that are open to the sky.',
  ),
  ...CONTENTS,
  vars: may(tableOf(VALUE), 'Name → first value. A variable keeps its kind: number, boolean or text.'),
  properties: may(DECLARATIONS, "Name → fields with their defaults: the level's own properties."),
  flavors: may(DECLARATIONS, "Name → data fields with their defaults: the level's own kinds of link."),
  types: setOf(TYPE_KEYS, 'Name → a type of object, a metaproperty or a stimulus. It hides a stock one of that name.'),
  patches: may(tableOf(objectOf(CHANGE_KEYS), 'types'), 'Stock type → changes to it, for this level.'),
  groups: setOf(
    { about: may(TEXT, 'A note for whoever reads the file.'), ...CONTENTS },
    'Name → rooms, solids, entities and events that `places` can put into the level many times.',
  ),
  objectives: setOf(OBJECTIVE_KEYS, 'Id → something that the player must do, or must not.'),
  happenings: setOf(HAPPENING_KEYS, 'Name → something that the chronicle notes and counts.'),
  appearances: setOf(APPEARANCE_KEYS, 'Name → a rule for how a state looks.'),
  behaviours: may(tableOf({ is: 'node' }), 'Name → a behaviour tree, for `Brain.tree` to name.'),
  hud: may(
    tableOf({ is: 'hudElement' }, 'hud'),
    'Name → an element of the HUD. A stock name replaces that element, and `null` removes it.',
  ),
  ...recipes('materials', 'Name → a surface: how it looks, and how steps on it sound.'),
  ...recipes('styles', 'Name → the materials and the trim of a kind of room.'),
  ...recipes('models', 'Name → the shape and the movements of a thing, for `Model.asset` to name.'),
  ...recipes('particles', 'Name → flames, smoke, sparks or the like.'),
  ...recipes('sounds', 'Name → a sound.'),
  ...recipes('images', "Name → a picture from the level's folder."),
};
