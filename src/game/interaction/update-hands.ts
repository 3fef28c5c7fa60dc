import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { distance } from '../../space/math/vector.ts';
import { Helpless } from '../core/character.ts';
import type { Command } from '../core/command.ts';
import { cuePositionOf } from '../core/cues.ts';
import { eyesOf } from '../core/eyes.ts';
import { Carries, Wields } from '../core/possession.ts';
import { Mantle } from '../locomotion/properties.ts';
import { isDown, wasPressed } from '../player/steer-player.ts';
import { brace, updateTool, wield } from '../weapons/tools.ts';
import { putDown } from './carrying.ts';
import { findUseTarget, takesHeldItem } from './focus.ts';
import { tryPin } from './lockpicking.ts';
import { Hands, Reads } from './properties.ts';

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
  } else if (uses && !tryPin(stage, player)) use(stage, player);
  updateTool(stage, player, isDown(world, player, 'attack'), isCarrying || helpless || world.has(player, Mantle));
}

function use(stage: Stage, user: Entity): void {
  const { world, rules } = stage;
  const receiver = findUseTarget(stage, user);
  if (receiver === NOBODY) return brace(stage, user);
  const withItem = takesHeldItem(stage, user, receiver);
  const source = withItem ? world.links(Wields).target(user) : user;
  stage.stimulate({
    stimulus: withItem ? rules.types.UseWith : rules.types.Use,
    receiver,
    source,
    intensity: 1,
    via: 'hand',
  });
}
