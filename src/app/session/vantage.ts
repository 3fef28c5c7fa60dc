import { eyesOf } from '../../game/core/eyes.ts';
import type { Simulation } from '../../game/simulation.ts';
import { centreOf } from '../../space/math/box.ts';
import { ZERO, type Vec } from '../../space/math/vector.ts';
import type { Look } from '../../ui/input/controls.ts';

export const hasPlayer = ({ world, player }: Simulation): boolean => world.exists(player);

/** A level with no player is watched from the middle of its largest room. */
export function eyeOf(game: Simulation): Vec {
  if (hasPlayer(game)) return eyesOf(game.world, game.player);
  const largest = game.space.terrain.rooms.all.at(-1);
  return largest ? centreOf(largest.box) : ZERO;
}

/** The slow sway of the view behind the title. */
export function drifted({ yaw, pitch }: Readonly<Look>, seconds: number): Look {
  return { yaw: yaw + 8 + 4 * Math.sin(seconds / 7), pitch: pitch + 5 + Math.sin(seconds / 5) };
}
