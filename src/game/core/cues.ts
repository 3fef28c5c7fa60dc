import type { Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Vec } from '../../space/math/vector.ts';
import { Contains } from './possession.ts';
import { Pose } from './presentation.ts';

/**
 * Where an entity's sounds and particles come from: its middle, or that of the holder of the inventory that it is in.
 */
export function cuePositionOf({ world, space }: Stage, entity: Entity): Vec | undefined {
  return (space.bodies.of(entity) ?? space.bodies.of(world.links(Contains).origin(entity)))?.middle;
}

export function playSound(
  stage: Stage,
  asset: string,
  entity: Entity,
  volume = 1,
  at = cuePositionOf(stage, entity),
): void {
  if (asset !== '' && at) stage.record.cue({ kind: 'sound', asset, entity, at, volume });
}

/** Starts a one-off animation on an entity's model. */
export function playAction({ world, tick }: Stage, character: Entity, action: string): void {
  world.add(character, Pose, { action, began: tick });
}
