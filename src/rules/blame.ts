import { NOBODY, defineFlavor, type Entity, type World } from '../ecs/index.ts';
import type { Context } from './stage.ts';

export const Blames = defineFlavor({
  name: 'Blames',
  help: 'From a thing to whoever set off the chain of causes that last made, moved, harmed or changed it.',
  cardinality: 'many-to-one',
  fields: {},
});

/** Who answers for what a thing does by itself. */
export function blameOf(world: World, entity: Entity): Entity {
  return world.links(Blames).target(entity);
}

export function layBlame({ stage, cause }: Context, entity: Entity): void {
  if (cause.chain.blame !== NOBODY) stage.world.links(Blames).add(entity, cause.chain.blame);
}
