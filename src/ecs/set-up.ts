import type { Entity } from './entity.ts';
import type { Property } from './property.ts';
import type { World } from './world.ts';

/** A property whose entity lacks another property that it requires. */
export interface UnmetRequirement {
  readonly property: Property;
  readonly lacks: Property;
}

const orders = new WeakMap<World, readonly Property[]>();

/** The properties with a `setUp` or a requirement, sorted topologically by `require.add` and `after`. */
function setUpOrder(world: World): readonly Property[] {
  let order = orders.get(world);
  if (!order) {
    const sorted = new Set<Property>();
    // A declaration can name only earlier ones, so there are no loops.
    const visit = (property: Property): void => {
      [...(property.require.add ?? []), ...property.after].forEach(visit);
      sorted.add(property);
    };
    world.properties.forEach(visit);
    order = [...sorted].filter((each) => each.setUp ?? each.require.add ?? each.require.report);
    orders.set(world, order);
  }
  return order;
}

/**
 * Adds what a new entity's properties require, runs their `setUp`, and reports what it could not add.
 * @param done The properties that the entity already had, which are not set up again.
 */
export function setUp(world: World, entity: Entity, done: readonly Property[] = []): UnmetRequirement[] {
  const isNew = (property: Property): boolean => world.has(entity, property) && !done.includes(property);
  const order = setUpOrder(world);
  // Backwards, so that a property that has just been added has its own requirements met too.
  for (const property of order.toReversed()) {
    if (!isNew(property)) continue;
    for (const needed of property.require.add ?? []) if (!world.has(entity, needed)) world.add(entity, needed);
  }
  const gained = order.filter(isNew);
  for (const property of gained) property.setUp?.(world, entity);
  return gained.flatMap((property) =>
    (property.require.report ?? []).filter((lacks) => !world.has(entity, lacks)).map((lacks) => ({ property, lacks })),
  );
}

/** Makes a change that may give an entity more properties, and sets those up. */
export function reshape(world: World, entity: Entity, change: () => void): UnmetRequirement[] {
  const had = setUpOrder(world).filter((property) => world.has(entity, property));
  change();
  return setUp(world, entity, had);
}
