import { defineProperty, field, type Entity, type ReadonlyWorld, type World } from '../../ecs/index.ts';
import type { Words } from '../../rules/language/vocabulary.ts';
import { fromAngles } from '../../space/math/quaternion.ts';
import { addScaled, heading, normalise, scale } from '../../space/math/vector.ts';
import { Rotation } from '../../space/placement.ts';
import { Head, Helpless, Intent } from '../core/character.ts';
import { LOOK_STEPS_PER_DEGREE, bitOf, type Button, type Command } from '../core/command.ts';
import type { Game } from '../core/game.ts';

const Buttons = defineProperty({
  name: 'Buttons',
  help: "The player's buttons, a bit for each.",
  inherited: false,
  fields: {
    now: field.amount(0, '', 'The buttons that are down in this tick.'),
    before: field.amount(0, '', 'The buttons that were down in the previous tick.'),
  },
});

export const playerVocabulary: Words = { privateProperties: [Buttons] };

export function isDown(world: ReadonlyWorld, player: Entity, button: Button): boolean {
  return (world.get(player, Buttons.now) & bitOf(button)) !== 0;
}

export function wasPressed(world: World, player: Entity, button: Button): boolean {
  return isDown(world, player, button) && (world.get(player, Buttons.before) & bitOf(button)) === 0;
}

/** Turns the command into the player's look and intent. */
export function steerPlayer({ world, player }: Game, { buttons, look }: Command): void {
  if (!world.exists(player)) return;
  const helpless = world.has(player, Helpless);
  world.add(player, Buttons, { before: world.get(player, Buttons.now), now: helpless ? 0 : buttons });
  if (look && !helpless) {
    world.add(player, Head, { yaw: look.yaw / LOOK_STEPS_PER_DEGREE, pitch: look.pitch / LOOK_STEPS_PER_DEGREE });
  }
  const yaw = world.get(player, Head.yaw);
  world.add(player, Rotation, fromAngles(yaw));

  const down = (button: Button): boolean => isDown(world, player, button);
  const axis = (plus: Button, minus: Button): number => Number(down(plus)) - Number(down(minus));
  const { x, z } = normalise(
    addScaled(scale(heading(yaw), axis('forward', 'back')), heading(yaw + 90), axis('left', 'right')),
  );
  const pace = down('creep') ? 'creep' : down('run') ? 'run' : 'walk';
  world.add(player, Intent, {
    x,
    z,
    pace,
    crouch: down('crouch') || helpless,
    jump: wasPressed(world, player, 'jump'),
    rise: down('jump'),
    lean: axis('leanRight', 'leanLeft'),
  });
}
