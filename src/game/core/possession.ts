import type { Stage } from '../../rules/stage.ts';
import { defineFlavor, field, type Entity, NOBODY } from '../../ecs/index.ts';

export const Contains = defineFlavor({
  name: 'Contains',
  help: 'From a holder to each item in its inventory. Those of a `PlayerStart` go to the player.',
  cardinality: 'one-to-many',
  onDestroy: 'destroyDestination',
  fields: {},
});

export const Wears = defineFlavor({
  name: 'Wears',
  help: 'From someone to an item on his belt, where it can be seen and taken.',
  cardinality: 'one-to-many',
  onDestroy: 'destroyDestination',
  fields: {
    right: field.number(0.2, 'Where it hangs, to his right.', { unit: 'm' }),
    back: field.number(0.2, 'Behind him.', { unit: 'm' }),
    up: field.fraction(0.5, 'As a share of his height.'),
  },
});

export const Wields = defineFlavor({
  name: 'Wields',
  help: 'From someone to the item that he has selected.',
  cardinality: 'one-to-one',
  internal: true,
  fields: {},
});

export const Carries = defineFlavor({
  name: 'Carries',
  help: 'From someone to the prop that he holds out, or the body on his shoulder.',
  cardinality: 'one-to-one',
  internal: true,
  fields: { turn: field.number(0, "The prop's yaw, less his own.", { unit: '°' }) },
});

export function isCarried({ world }: Pick<Stage, 'world'>, prop: Entity): boolean {
  return world.links(Carries).origin(prop) !== NOBODY;
}
