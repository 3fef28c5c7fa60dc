import type { ReadonlyWorld } from '../../ecs/index.ts';
import { Model } from '../../game/core/presentation.ts';
import { Controls } from '../../rules/traps/properties.ts';
import type { Body } from '../../space/collision/body.ts';

/** The picture shows nothing of it, as with a trigger or a waypoint, or nothing of the signals that it passes on. */
export function isUnseen(world: ReadonlyWorld, { entity, hull, solid, tangible }: Body): boolean {
  return !solid && !tangible && (!world.has(entity, Model) || (!hull && world.links(Controls).from(entity).length > 0));
}
