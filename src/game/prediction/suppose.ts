import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Helpless } from '../core/character.ts';
import { bitOf, maskOf, type Button, type Command } from '../core/command.ts';
import { Carries, Wields } from '../core/possession.ts';
import type { ReadonlyGame } from '../core/readonly-game.ts';
import { Focus } from '../interaction/properties.ts';
import { Ammo } from '../missiles/missiles.ts';
import { isDown } from '../player/steer-player.ts';
import { Grip, Melee } from '../weapons/properties.ts';

/** m/s. What flies faster comes from a bow. */
const FASTEST_THROW = 20;
/** He keeps these, and lets go of the rest. */
const POSTURE = maskOf(['crouch', 'leanLeft', 'leanRight']);

export type Deed = 'wait' | 'loose' | 'throw' | 'strike' | 'apply' | 'use' | 'lay';

/** What the player is taken to do next. */
export interface Supposition {
  readonly deed: Deed;
  /** What he does it with, or to. */
  readonly thing: Entity;
  /** Before he stands still, he presses a button once, or winds the tool up fully. */
  readonly by?: 'use' | 'attack' | 'winding up';
}

type Watched = Pick<ReadonlyGame, 'world' | 'player'>;

/** What his hands are busy with comes first, then what he looks at, and then what he could shoot. */
export function suppose({ world, player }: Watched): Supposition {
  const load = world.links(Carries).target(player);
  const tool = world.links(Wields).target(player);
  const focus = world.links(Focus).target(player);
  const flies = world.has(tool, Ammo);
  const launch = world.get(tool, Ammo.fastest) > FASTEST_THROW ? 'loose' : 'throw';
  if (world.has(player, Helpless)) return { deed: 'wait', thing: NOBODY };
  if (load !== NOBODY) return { deed: world.has(load, Helpless) ? 'lay' : 'throw', thing: load, by: 'attack' };
  if (world.get(player, Grip.windUp) > 0)
    return { deed: flies ? launch : world.has(tool, Melee) ? 'strike' : 'apply', thing: tool };
  if (focus !== NOBODY) return { deed: 'use', thing: focus, by: 'use' };
  return flies ? { deed: launch, thing: tool, by: 'winding up' } : { deed: 'wait', thing: NOBODY };
}

/**
 * The commands that carry a supposition out, one for each tick. Step the game between two.
 * @param present His last buttons, and where he now aims.
 */
export function* enact({ world, player }: Watched, { by }: Supposition, present: Command): Generator<Command, never> {
  const still = { buttons: present.buttons & POSTURE, look: present.look };
  const pressing = (button: Button): Command => ({ ...still, buttons: still.buttons | bitOf(button) });
  if (by === 'winding up') while (world.get(player, Grip.windUp) < 1) yield pressing('attack');
  else if (by) {
    // A press counts only after a tick with the button up.
    if (isDown(world, player, by)) yield still;
    yield pressing(by);
  }
  for (;;) yield still;
}
