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
import { fieldText, originName, valueText } from '../wording.ts';
import type { FieldOf } from './field-past.ts';

/** One difference. `before` is empty for what was gained, and `after` for what was lost. */
export interface Change {
  readonly what: string;
  readonly before: string;
  readonly after: string;
  /** Who in the look-up order gives the value now, or gave it if it was lost. */
  readonly origin: string;
  readonly field?: FieldOf;
}

export interface Changed {
  readonly entity: Entity;
  readonly name: string;
  readonly fate: 'made' | 'destroyed' | 'changed';
  readonly changes: readonly Change[];
}

/** All that reads differently in two worlds of one game, whether it is own or inherited. */
export function changesBetween(before: ReadonlyWorld, after: ReadonlyWorld): Changed[] {
  const entities = new Set([...before.entities.everyone(), ...after.entities.everyone()]);
  const [linksBefore, linksAfter] = [linksIn(before), linksIn(after)];
  return [...entities]
    .filter((entity) => !isType(entity))
    .flatMap((entity): Changed[] => {
      if (!after.exists(entity)) return [{ entity, name: nameOf(before, entity), fate: 'destroyed', changes: [] }];
      const name = nameOf(after, entity);
      if (!before.exists(entity)) return [{ entity, name, fate: 'made', changes: [] }];
      // Types never change, so with the same look-up order only an own value can have.
      const sameOrder = before.lineage(entity).order.join() === after.lineage(entity).order.join();
      const suspects = sameOrder ? [...before.ownProperties(entity), ...after.ownProperties(entity)] : after.properties;
      const changes = [
        ...kindChanges(before, after, entity),
        ...[...new Set(suspects)].flatMap((property) => propertyChanges(before, after, entity, property)),
        ...linkChanges(linksBefore.get(entity), linksAfter.get(entity)),
      ];
      return changes.length > 0 ? [{ entity, name, fate: 'changed', changes }] : [];
    });
}

function kindChanges(before: ReadonlyWorld, after: ReadonlyWorld, entity: Entity): Change[] {
  const only = (here: ReadonlyWorld, there: ReadonlyWorld): string =>
    here
      .lineage(entity)
      .order.filter((type) => !there.is(entity, type))
      .map((type) => nameOf(here, type))
      .join(', ');
  const [lost, gained] = [only(before, after), only(after, before)];
  return lost || gained ? [{ what: 'is', before: lost, after: gained, origin: '' }] : [];
}

function propertyChanges(before: ReadonlyWorld, after: ReadonlyWorld, entity: Entity, property: Property): Change[] {
  const [had, has] = [before.has(entity, property), after.has(entity, property)];
  if (property === Id || (!had && !has)) return [];
  const name = nameOfKey(property.name);
  const changes = property.fields
    .filter((field) => before.get(entity, field) !== after.get(entity, field))
    .map((field): Change => {
      const world = has ? after : before;
      const [was, is] = [before.get(entity, field), after.get(entity, field)];
      // A small change must not read as none.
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

/** For each entity, its links: how each field reads, under a key that is the same in both worlds. */
type Linked = Map<string, { readonly what: string; readonly data: readonly string[] }>;

function linksIn(world: ReadonlyWorld): Map<Entity, Linked> {
  const bySource = new Map<Entity, Linked>();
  for (const flavor of world.flavors.filter((each) => each !== IsA && each !== HasMeta)) {
    const links = world.links(flavor);
    for (const link of links.all()) {
      const [source, destination] = [links.source(link), links.destination(link)];
      if (isType(source) || source === NOBODY) continue;
      const linked: Linked = bySource.get(source) ?? new Map<string, never>();
      let key = `${flavor.id} ${destination}`;
      while (linked.has(key)) key += '+';
      const data = flavor.fields.map((field) => fieldText(field, links.get(link, field)));
      const what = `${nameOfKey(flavor.name)} → ${nameOf(world, destination)}`;
      bySource.set(source, linked.set(key, { what, data }));
    }
  }
  return bySource;
}

/** Of a link that is in both worlds, only the fields that differ are told. */
function dataText(here: readonly string[] | undefined, there: readonly string[] | undefined): string {
  if (!here) return '';
  return there ? here.filter((text, index) => text !== there[index]).join(' · ') : here.join(' · ') || 'linked';
}

function linkChanges(before: Linked | undefined, after: Linked | undefined): Change[] {
  return [...new Map([...(before ?? []), ...(after ?? [])])]
    .map(([key, { what }]) => {
      const [was, is] = [before?.get(key)?.data, after?.get(key)?.data];
      return { what, before: dataText(was, is), after: dataText(is, was), origin: '' };
    })
    .filter((change) => change.before !== change.after);
}
