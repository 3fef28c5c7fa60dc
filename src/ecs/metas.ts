import { HasMeta, IsA } from './core.ts';
import { NOBODY, type Entity } from './entity.ts';
import type { Field } from './fields.ts';
import { CUT } from './marks.ts';
import type { Property } from './property.ts';
import type { ReadonlyWorld } from './readonly-world.ts';
import type { World } from './world.ts';

/** Adds a metaproperty, which takes priority over the entity's others. Adding one twice changes nothing (O5). */
export function addMeta(world: World, entity: Entity, meta: Entity): void {
  if (!world.is(entity, meta)) world.links(HasMeta).add(entity, meta);
}

/** Removes a metaproperty and its subtypes, including those that are inherited or nested in another (O5). */
export function removeMeta(world: World, entity: Entity, meta: Entity): void {
  const links = world.links(HasMeta);
  const removeOwn = (shed: boolean): void => {
    for (const link of links.from(entity)) {
      const covered = world.inheritance.descends(links.destination(link), meta);
      if (covered && links.get(link, HasMeta.shed) === shed) links.remove(link);
    }
  };
  removeOwn(false);
  if (!world.is(entity, meta)) return;
  // The new `shed` link makes these older ones redundant. Removing them keeps the number of links bounded.
  removeOwn(true);
  links.add(entity, meta, { shed: true });
}

/** Changes the entity's type. */
export function become(world: World, entity: Entity, type: Entity): void {
  world.links(IsA).add(entity, type);
}

export function typeOf(world: ReadonlyWorld, entity: Entity): Entity {
  return world.links(IsA).target(entity);
}

/** The entity, and then its metaproperties and types, in the order in which values are looked up (O2). */
export function lookUpOrder(world: ReadonlyWorld, entity: Entity): Entity[] {
  return [entity, ...world.lineage(entity).order];
}

/** The holder in the look-up order that supplies this field's value, or `NOBODY` if the default applies. */
export function originOf(world: ReadonlyWorld, entity: Entity, property: Property, field: Field): Entity {
  for (const holder of property.inherited ? lookUpOrder(world, entity) : [entity]) {
    const marks = world.ownMarks(holder, property);
    if (marks & (1 << field.index)) return holder;
    if (marks & CUT) break;
  }
  return NOBODY;
}
