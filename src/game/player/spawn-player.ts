import { PLAYER_ID } from '../../rules/names.ts';
import { spawn } from '../../rules/objects.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import { positionOf, rotationOf } from '../../space/placement.ts';
import { Contains } from '../core/possession.ts';

/** Spawns the player at the first `PlayerStart`, and moves that entity's inventory to the player. */
export function spawnPlayer(stage: Stage): void {
  const { world, rules } = stage;
  const start = stage.instances(rules.types.PlayerStart).at(0);
  if (start === undefined) return;
  const player = spawn(
    contextOf(stage, start),
    rules.types.Player,
    positionOf(world, start),
    rotationOf(world, start),
    PLAYER_ID,
  );
  const contains = world.links(Contains);
  for (const item of contains.targets(start)) contains.add(player, item);
}
