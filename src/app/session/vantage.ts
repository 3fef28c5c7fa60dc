import { missionOf, type Save } from '../../content/save/save-file.ts';
import { resume } from '../../content/save/state.ts';
import { Head } from '../../game/core/character.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Simulation } from '../../game/simulation.ts';
import { centreOf } from '../../space/math/box.ts';
import { ZERO, type Vec } from '../../space/math/vector.ts';
import type { Vantage } from '../../space/terrain/rooms.ts';
import type { Look } from '../../ui/input/controls.ts';
import { bundledFiles } from '../mods/bundled-files.ts';

export const hasPlayer = ({ world, player }: ReadonlyGame): boolean => world.exists(player);

/** The position of the player's eyes. A level with no player is seen from the middle of its largest room. */
export function eyeOf(game: ReadonlyGame): Vec {
  if (hasPlayer(game)) return eyesOf(game.world, game.player);
  const largest = game.space.terrain.rooms.all.at(-1);
  return largest ? centreOf(largest.box) : ZERO;
}

/** Where the player stands and looks in a save. */
export async function savedVantageOf(save: Save): Promise<Vantage | undefined> {
  const game = new Simulation(await missionOf(save, bundledFiles.stock));
  resume(game, save.state);
  if (!hasPlayer(game)) return undefined;
  const { yaw, pitch } = game.world.read(game.player, Head);
  return { eye: eyeOf(game), yaw, pitch };
}

/** Adds the slow sway that the camera has behind the title. */
export function withTitleDrift({ yaw, pitch }: Readonly<Look>, seconds: number): Look {
  return { yaw: yaw + 8 + 4 * Math.sin(seconds / 7), pitch: pitch + 5 + Math.sin(seconds / 5) };
}
