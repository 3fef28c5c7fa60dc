import * as arg from '../../rules/language/args.ts';
import type { Keys } from '../../rules/language/form.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import { didYouMean, isRecord, quote } from '../../rules/language/source-context.ts';
import { levelKey } from '../../rules/names.ts';
import { composeFrames } from '../../space/math/frame.ts';
import type { Catalogue, Definition } from './catalogue.ts';
import { aboutArg, objectForm, optionalKey, setKey, tableForm } from './key-builders.ts';
import { ENTITY_KEYS } from './populate.ts';
import { EVENT_KEYS } from './read-events.ts';
import { entriesOf, entriesUnder, readKey, reportUnknownKeys } from './read-keys.ts';
import { FOOTPRINT_ALTERNATIVES } from './read-footprint.ts';
import { SHAPE_ALTERNATIVES } from './read-solid-shape.ts';
import { SOLID_ARGS } from './read-solids.ts';
import { ROOM_ARGS } from './read-terrain.ts';
import { CHANGE_KEYS } from './trait-keys.ts';

/** The maximum depth of groups inside groups. */
const MAX_NESTING = 16;
/** The maximum number of definitions that all placements together may add to a level. */
const MAX_PLACED = 100_000;

const PLACEMENT_ARGS = {
  group: arg.explained('The group to copy into the level. Its ids become `place.id`.', arg.named('groups')),
  at: arg.explained("Where the group's origin goes, in metres.", arg.withDefault(arg.triple, [0, 0, 0])),
  yaw: arg.explained(
    'Degrees by which the group is turned left. A group with rooms can only take quarter turns.',
    arg.withDefault(arg.constant(-360, 360), 0),
  ),
};

const OVERRIDE_KEYS: Keys = {
  changes: optionalKey(
    tableForm(objectForm(CHANGE_KEYS)),
    "The id of one of the group's entities → changes to it, here only.",
  ),
};

/** The sets that both a level and a group may hold. */
export const CONTENT_KEYS: Keys = {
  rooms: setKey(
    ROOM_ARGS,
    'Id → a space that is carved out of the solid world. Rooms that touch are joined there.',
    FOOTPRINT_ALTERNATIVES,
  ),
  solids: setKey(
    SOLID_ARGS,
    'Id → matter that is put back into a room, such as a wall, stairs, a rock or ground.',
    SHAPE_ALTERNATIVES,
  ),
  entities: setKey(ENTITY_KEYS, 'Id → an entity in the level.'),
  events: setKey(EVENT_KEYS, 'Id → effects that run `when` a trigger fires.'),
  places: setKey({ ...PLACEMENT_ARGS, ...OVERRIDE_KEYS }, 'Id → where a copy of a group is put.'),
};

export const GROUP_KEYS: Keys = { about: aboutArg, ...CONTENT_KEYS };
const GROUP_SETS = Object.keys(CONTENT_KEYS);

/**
 * Expands each entry of `places`: adds a copy of its group's contents to the catalogue, with ids of the form
 * `place.inner`.
 */
export function placeGroups(catalogue: Catalogue): void {
  const groups = new Map(catalogue.definitions('groups').map((group) => [group.key, group]));
  for (const group of groups.values()) checkGroup(group);
  let placed = 0;
  /** For each placement being expanded, outermost first: the definitions that it has added so far, by set. */
  const filling: Map<string, Definition[]>[] = [];

  const fill = (place: Definition, outerGroups: readonly string[]): void => {
    filling.push(new Map(GROUP_SETS.map((set) => [set, []])));
    if (!place.site.attempt(() => expand(place, outerGroups))) catalogue.failedPlaces.add(place.name);
    filling.pop();
  };

  const expand = ({ name: prefix, written, site, part }: Definition, outerGroups: readonly string[]): boolean => {
    const keys = site.record(written, 'a place, such as { "group": "Tower", "at": [0, 0, 0] }');
    const { group: key, ...offset } = compileArgs(PLACEMENT_ARGS, keys, site, Object.keys(OVERRIDE_KEYS));
    const group = groups.get(key);
    if (!group || !isRecord(group.written)) return false;
    if (outerGroups.includes(key)) site.at('group').fail(`${quote(group.name)} is placed inside itself.`);
    if (outerGroups.length >= MAX_NESTING) site.fail(`Groups may be nested ${MAX_NESTING} deep at most.`);
    const frame = composeFrames(site.scope.frame, offset);
    const contents = group.written;

    const inside = filling[filling.length - 1];
    const scope = catalogue.childScope(group.site.scope, `place ${prefix}`, frame, (set) =>
      (inside.get(set) ?? []).map(({ name, key: itsKey }) => [name.slice(prefix.length + 1), itsKey]),
    );
    const changes =
      keys.changes === undefined ? {} : site.at('changes').record(keys.changes, 'id → changes to that entity');
    const ids = entriesOf(contents.entities).map(([id]) => id);
    for (const id of Object.keys(changes).filter((each) => !ids.includes(each)))
      site.at('changes', id).reportError(`${group.name} has no entity ${quote(id)}.${didYouMean(id, ids)}`, true);

    for (const set of GROUP_SETS) {
      for (const [id, inner] of entriesOf(contents[set])) {
        if (++placed > MAX_PLACED) site.fail(`Groups may put ${MAX_PLACED} things into a level.`);
        const name = `${prefix}.${id}`;
        const isChanged = set === 'entities' && Object.hasOwn(changes, id);
        const definition: Definition = {
          name,
          key: set === 'events' ? levelKey(name) : name,
          written: inner,
          site: group.site.at(set, id).within(scope),
          part: group.part,
          placedBy: {
            site,
            change: isChanged ? { written: changes[id], site: site.at('changes', id), part } : undefined,
          },
        };
        if (!catalogue.define(set, definition)) continue;
        for (const holder of filling) holder.get(set)?.push(definition);
        if (set === 'places') fill(definition, [...outerGroups, key]);
      }
    }
    return true;
  };
  for (const place of catalogue.definitions('places')) {
    if (placed <= MAX_PLACED) fill(place, []);
    else catalogue.failedPlaces.add(place.name);
  }
}

function checkGroup({ written, site }: Definition): void {
  const keys = site.attempt(() => site.record(written, 'a group, with "rooms", "solids" or "entities"')) ?? {};
  reportUnknownKeys({ keys, site }, GROUP_KEYS);
  readKey({ keys, site }, 'about', aboutArg);
  for (const set of GROUP_SETS) entriesUnder({ keys, site }, set);
}
