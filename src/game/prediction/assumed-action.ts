import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Helpless } from '../core/character.ts';
import { bitOf, maskOf, type Button, type Command } from '../core/command.ts';
import { Carries, Wields } from '../core/possession.ts';
import type { ReadonlyGame } from '../core/readonly-game.ts';
import { Focus } from '../interaction/properties.ts';
import { Ammo } from '../missiles/missiles.ts';
import { isDown } from '../player/steer-player.ts';
import { Grip, Melee } from '../weapons/properties.ts';

/** A missile that is faster than this, in m/s, is described as shot from a bow and not as thrown. */
const MAX_THROW_SPEED = 20;
/** The buttons that the player is assumed to keep holding. All others are released. */
const POSTURE = maskOf(['crouch', 'leanLeft', 'leanRight']);

export type AssumedActionKind = 'wait' | 'loose' | 'throw' | 'strike' | 'apply' | 'use' | 'lay';

/** What the player is assumed to do next. */
export interface AssumedAction {
  readonly kind: AssumedActionKind;
  /** The entity that the action is done with, or to. */
  readonly target: Entity;
  /**
   * The input that performs the action: one press of a button, or a full wind-up. The player then stands still.
   * Without it, the player only lets go of the buttons, which releases a tool that is already wound up.
   */
  readonly by?: 'use' | 'attack' | 'winding up';
}

type PlayerState = Pick<ReadonlyGame, 'world' | 'player'>;

/** Chooses the action to predict. A carried load or a wind-up comes first, then the focused entity, then a missile. */
export function assumeAction({ world, player }: PlayerState): AssumedAction {
  const load = world.links(Carries).target(player);
  const tool = world.links(Wields).target(player);
  const focus = world.links(Focus).target(player);
  const flies = world.has(tool, Ammo);
  const launch = world.get(tool, Ammo.fastest) > MAX_THROW_SPEED ? 'loose' : 'throw';
  if (world.has(player, Helpless)) return { kind: 'wait', target: NOBODY };
  if (load !== NOBODY) return { kind: world.has(load, Helpless) ? 'lay' : 'throw', target: load, by: 'attack' };
  if (world.get(player, Grip.windUp) > 0)
    return { kind: flies ? launch : world.has(tool, Melee) ? 'strike' : 'apply', target: tool };
  if (focus !== NOBODY) return { kind: 'use', target: focus, by: 'use' };
  return flies ? { kind: launch, target: tool, by: 'winding up' } : { kind: 'wait', target: NOBODY };
}

/**
 * Yields the commands that perform an assumed action, one for each tick. Step the game between two of them.
 * @param input The player's last buttons and current aim.
 */
export function* commandsForAction(
  { world, player }: PlayerState,
  { by }: AssumedAction,
  input: Command,
): Generator<Command, never> {
  const still = { buttons: input.buttons & POSTURE, look: input.look };
  const pressing = (button: Button): Command => ({ ...still, buttons: still.buttons | bitOf(button) });
  if (by === 'winding up') while (world.get(player, Grip.windUp) < 1) yield pressing('attack');
  else if (by) {
    // A press counts only after a tick with the button up.
    if (isDown(world, player, by)) yield still;
    yield pressing(by);
  }
  for (;;) yield still;
}
