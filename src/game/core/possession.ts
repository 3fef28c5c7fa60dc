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
  help: 'From a character to an item on its belt, where the item can be seen and stolen.',
  cardinality: 'one-to-many',
  onDestroy: 'destroyDestination',
  fields: {
    right: field.number(0.2, "How far to the wearer's right the item hangs.", { unit: 'm' }),
    back: field.number(0.2, 'How far behind the wearer it hangs.', { unit: 'm' }),
    up: field.fraction(0.5, "How high it hangs, as a fraction of the wearer's height."),
  },
});

export const Wields = defineFlavor({
  name: 'Wields',
  help: 'From a character to the item that it has equipped.',
  cardinality: 'one-to-one',
  internal: true,
  fields: {},
});

export const Carries = defineFlavor({
  name: 'Carries',
  help: 'From a character to the prop in its hands, or the body on its shoulder.',
  cardinality: 'one-to-one',
  internal: true,
  fields: { turn: field.number(0, "The prop's yaw, relative to the carrier's.", { unit: '°' }) },
});

export function isCarried({ world }: Pick<Stage, 'world'>, prop: Entity): boolean {
  return world.links(Carries).origin(prop) !== NOBODY;
}
