import { NOBODY } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { distance } from '../../space/math/vector.ts';
import { Helpless } from '../core/character.ts';
import type { Command } from '../core/command.ts';
import { cuePositionOf } from '../core/cues.ts';
import { eyesOf } from '../core/eyes.ts';
import { Carries } from '../core/possession.ts';
import { Mantle } from '../locomotion/properties.ts';
import { isDown, wasPressed } from '../player/steer-player.ts';
import { updateTool, wield } from '../weapons/tools.ts';
import { putDown } from './carrying.ts';
import { tryPin } from './lockpicking.ts';
import { Hands, Reads } from './properties.ts';
import { beginUse, updateGrasp } from './use.ts';

/** Metres beyond the player's reach at which an open page closes. */
const READING_SLACK = 0.5;

/** Handles the player's `use` and `attack` buttons, and the choice of tool. */
export function updateHands(stage: Stage, { select }: Command): void {
  const { world, player } = stage;
  if (!world.has(player, Hands)) return;
  if (select !== undefined) wield(world, player, world.type(select));
  const helpless = world.has(player, Helpless);
  const [uses, attacks] = [wasPressed(world, player, 'use'), wasPressed(world, player, 'attack')];
  const isCarrying = world.links(Carries).target(player) !== NOBODY;
  const page = cuePositionOf(stage, world.links(Reads).target(player));

  if (isCarrying) {
    if (uses || attacks || helpless) putDown(stage, player, attacks);
  } else if (page) {
    const strayed = distance(page, eyesOf(world, player)) > world.get(player, Hands.reach) + READING_SLACK;
    if (uses || strayed) world.links(Reads).removeFrom(player);
  } else if (uses && !tryPin(stage, player)) beginUse(stage, player);
  updateGrasp(stage, player);
  updateTool(stage, player, isDown(world, player, 'attack'), isCarrying || helpless || world.has(player, Mantle));
}
