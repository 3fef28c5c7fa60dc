import type { Entity, World } from '../../ecs/index.ts';
import { blameOf } from '../../rules/blame.ts';
import { Walker } from './character.ts';
import { Contains } from './possession.ts';

/** A person answers for his own deeds and for what he holds. Anything else passes on the blame that it bears. */
export function instigatorOf(world: World, doer: Entity): Entity {
  const holder = world.links(Contains).origin(doer) || doer;
  return world.has(holder, Walker) ? holder : blameOf(world, doer);
}
