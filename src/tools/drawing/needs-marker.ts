import type { ReadonlyWorld } from '../../ecs/index.ts';
import { Model } from '../../game/core/presentation.ts';
import { isMadeOfCells } from '../../game/fluids/matter.ts';
import { Controls } from '../../rules/traps/properties.ts';
import type { Body } from '../../space/collision/body.ts';

/**
 * Whether the tools draw a marker for a body: it is invisible, like a trigger or a waypoint, or it is a shapeless
 * entity that sends signals.
 */
export function needsMarker(world: ReadonlyWorld, { entity, hull, solid, tangible }: Body): boolean {
  if (isMadeOfCells(world, entity)) return false;
  return !solid && !tangible && (!world.has(entity, Model) || (!hull && world.links(Controls).from(entity).length > 0));
}
