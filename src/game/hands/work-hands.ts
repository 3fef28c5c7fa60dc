import { NOBODY, typeOf, type Entity, type World } from '../../ecs/index.ts';
import { approach } from '../../space/maths.ts';
import { TICK } from '../../space/time.ts';
import type { Command } from '../command.ts';
import type { Game } from '../game.ts';
import { consume, itemsOf } from '../inventory/inventory.ts';
import { Ammo, launch } from '../missiles/missiles.ts';
import { Helpless, isDown, wasPressed } from '../player/steer-player.ts';
import { playSound } from '../presence/cues.ts';
import { eyesOf, gazeOf } from '../walkers/eyes.ts';
import { putDown } from './carrying.ts';
import { usableAhead } from './focus.ts';
import { Carries, Grip, Hands, Tool, Wields } from './properties.ts';

/** The items that someone can take in hand, in the order of the number keys. */
export function toolsOf(world: World, holder: Entity): Entity[] {
  return itemsOf(world, holder)
    .filter((item) => world.has(item, Tool))
    .toSorted((a, b) => world.get(a, Tool.order) - world.get(b, Tool.order));
}

/** The player's `use` and `attack`, and his choice of tool. */
export function workHands(game: Game, { select }: Command): void {
  const { world, player, book } = game;
  if (!world.has(player, Hands)) return;
  if (select !== undefined) wield(world, player, world.type(select));
  const helpless = world.has(player, Helpless);
  const busy = world.links(Carries).target(player) !== NOBODY;
  if (busy) {
    const thrown = wasPressed(world, player, 'attack');
    if (thrown || helpless || wasPressed(world, player, 'use')) putDown(game, player, thrown);
  } else if (wasPressed(world, player, 'use')) {
    const receiver = usableAhead(game, player);
    if (receiver !== NOBODY)
      game.stimulate({ stimulus: book.types.Use, receiver, source: player, intensity: 1, via: 'hand' });
  }
  workTool(game, player, busy || helpless);
}

function wield(world: World, holder: Entity, type: Entity): void {
  const wields = world.links(Wields);
  const tools = toolsOf(world, holder);
  const tool = tools.find((item) => typeOf(world, item) === type) ?? tools.find((item) => world.is(item, type));
  if (tool === wields.target(holder) || (tool === undefined && type !== NOBODY)) return;
  wields.removeFrom(holder);
  wields.add(holder, tool ?? NOBODY);
  world.add(holder, Grip, { raised: 0, windUp: 0, recoil: 0 });
}

function workTool(game: Game, holder: Entity, lowered: boolean): void {
  const { world } = game;
  const item = world.links(Wields).target(holder);
  const tool = world.read(item, Tool);
  const grip = world.read(holder, Grip);
  const raised = approach(grip.raised, item === NOBODY || lowered ? 0 : 1, TICK / tool.raise);
  const recoil = approach(grip.recoil, 0, TICK / tool.recoil);
  const ready = raised === 1 && recoil === 0;
  const winding = ready && isDown(world, holder, 'attack');
  if (winding && grip.windUp === 0) playSound(game, tool.windUpSound, holder);
  const released = ready && !winding && grip.windUp > 0;
  const windUp = winding ? approach(grip.windUp, 1, TICK / tool.windUp) : 0;
  world.add(holder, Grip, { raised, windUp, recoil: released ? 1 : recoil });
  if (!released) return;

  playSound(game, tool.releaseSound, holder);
  if (world.has(item, Ammo)) {
    launch(game, holder, typeOf(world, item), eyesOf(world, holder), gazeOf(world, holder), grip.windUp);
    consume(world, item);
  }
}
