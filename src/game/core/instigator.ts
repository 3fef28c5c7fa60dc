import type { Entity, World } from '../../ecs/index.ts';
import { blameOf } from '../../rules/blame.ts';
import { Walker } from './character.ts';
import { Contains } from './possession.ts';

/**
 * Who is responsible for what an entity does. A walker is its own instigator, and that of the items in its inventory.
 * Any other entity passes on its `Blames` link.
 */
export function instigatorOf(world: World, actor: Entity): Entity {
  const holder = world.links(Contains).origin(actor) || actor;
  return world.has(holder, Walker) ? holder : blameOf(world, actor);
}
