import {
  HasMeta,
  Id,
  IsA,
  NOBODY,
  isType,
  originOf,
  type Entity,
  type Property,
  type ReadonlyWorld,
} from '../../ecs/index.ts';
import { nameOf, nameOfKey } from '../../rules/names.ts';
import { fieldText, originName, valueText } from '../format.ts';
import type { PropertyField } from './field-history.ts';

/** One difference in an entity. `before` is empty if the value was added, and `after` if it was removed. */
export interface ValueDiff {
  readonly what: string;
  readonly before: string;
  readonly after: string;
  /** The holder in the look-up order that supplies the value, or that supplied it before it was removed. */
  readonly origin: string;
  readonly field?: PropertyField;
}

/** All the differences in one entity between two ticks. */
export interface EntityDiff {
  readonly entity: Entity;
  readonly name: string;
  readonly status: 'made' | 'destroyed' | 'changed';
  readonly changes: readonly ValueDiff[];
}

/** Lists the entities whose types, fields or links differ between two states of one game. Inherited values count. */
export function diffWorlds(before: ReadonlyWorld, after: ReadonlyWorld): EntityDiff[] {
  const entities = new Set([...before.entities.allIds(), ...after.entities.allIds()]);
  const [linksBefore, linksAfter] = [linksIn(before), linksIn(after)];
  return [...entities]
    .filter((entity) => !isType(entity))
    .flatMap((entity): EntityDiff[] => {
      if (!after.exists(entity)) return [{ entity, name: nameOf(before, entity), status: 'destroyed', changes: [] }];
      const name = nameOf(after, entity);
      if (!before.exists(entity)) return [{ entity, name, status: 'made', changes: [] }];
      // Types never change, so if the look-up order is the same, only the entity's own values can differ.
      const sameOrder = before.lineage(entity).order.join() === after.lineage(entity).order.join();
      const candidates = sameOrder
        ? [...before.ownProperties(entity), ...after.ownProperties(entity)]
        : after.properties;
      const changes = [
        ...typeChanges(before, after, entity),
        ...[...new Set(candidates)].flatMap((property) => propertyChanges(before, after, entity, property)),
        ...linkChanges(linksBefore.get(entity), linksAfter.get(entity)),
      ];
      return changes.length > 0 ? [{ entity, name, status: 'changed', changes }] : [];
    });
}

function typeChanges(before: ReadonlyWorld, after: ReadonlyWorld, entity: Entity): ValueDiff[] {
  const only = (here: ReadonlyWorld, there: ReadonlyWorld): string =>
    here
      .lineage(entity)
      .order.filter((type) => !there.is(entity, type))
      .map((type) => nameOf(here, type))
      .join(', ');
  const [lost, gained] = [only(before, after), only(after, before)];
  return lost || gained ? [{ what: 'is', before: lost, after: gained, origin: '' }] : [];
}

function propertyChanges(before: ReadonlyWorld, after: ReadonlyWorld, entity: Entity, property: Property): ValueDiff[] {
  const [had, has] = [before.has(entity, property), after.has(entity, property)];
  if (property === Id || (!had && !has)) return [];
  const name = nameOfKey(property.name);
  const changes = property.fields
    .filter((field) => before.get(entity, field) !== after.get(entity, field))
    .map((field): ValueDiff => {
      const world = has ? after : before;
      const [was, is] = [before.get(entity, field), after.get(entity, field)];
      // Show every digit if rounding would hide the change.
      const exact = valueText(field, was) === valueText(field, is);
      return {
        what: `${name}.${field.name}`,
        before: had ? valueText(field, was, exact) : '',
        after: has ? valueText(field, is, exact) : '',
        origin: originName(world, entity, originOf(world, entity, property, field)),
        field: { property, field },
      };
    });
  if (had === has || changes.length > 0) return changes;
  return [{ what: 'has', before: had ? name : '', after: has ? name : '', origin: '' }];
}

/** One entity's outgoing links with their formatted fields, under keys that are the same in both worlds. */
type LinkTexts = Map<string, { readonly what: string; readonly data: readonly string[] }>;

function linksIn(world: ReadonlyWorld): Map<Entity, LinkTexts> {
  const bySource = new Map<Entity, LinkTexts>();
  for (const flavor of world.flavors.filter((each) => each !== IsA && each !== HasMeta)) {
    const links = world.links(flavor);
    for (const link of links.all()) {
      const [source, destination] = [links.source(link), links.destination(link)];
      if (isType(source) || source === NOBODY) continue;
      const linked: LinkTexts = bySource.get(source) ?? new Map<string, never>();
      let key = `${flavor.id} ${destination}`;
      while (linked.has(key)) key += '+';
      const data = flavor.fields.map((field) => fieldText(field, links.get(link, field)));
      const what = `${nameOfKey(flavor.name)} → ${nameOf(world, destination)}`;
      bySource.set(source, linked.set(key, { what, data }));
    }
  }
  return bySource;
}

/** Formats a link's fields. If the link exists in both worlds, only the fields that differ are included. */
function dataText(here: readonly string[] | undefined, there: readonly string[] | undefined): string {
  if (!here) return '';
  return there ? here.filter((text, index) => text !== there[index]).join(' · ') : here.join(' · ') || 'linked';
}

function linkChanges(before: LinkTexts | undefined, after: LinkTexts | undefined): ValueDiff[] {
  return [...new Map([...(before ?? []), ...(after ?? [])])]
    .map(([key, { what }]) => {
      const [was, is] = [before?.get(key)?.data, after?.get(key)?.data];
      return { what, before: dataText(was, is), after: dataText(is, was), origin: '' };
    })
    .filter((change) => change.before !== change.after);
}
