import { loadSavedMission, type Save } from '../../content/save/save-file.ts';
import { restoreGame } from '../../content/save/state.ts';
import { Head } from '../../game/core/character.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Simulation } from '../../game/simulation.ts';
import { middleOfPrism } from '../../space/math/prism.ts';
import { ZERO, type Vec } from '../../space/math/vector.ts';
import type { Viewpoint } from '../../space/terrain/room.ts';
import type { LookAngles } from '../../ui/input/player-input.ts';
import { bundledFiles } from '../mods/bundled-files.ts';

export const hasPlayer = ({ world, player }: ReadonlyGame): boolean => world.exists(player);

/** The position of the player's eyes. A level with no player is seen from the middle of its largest room. */
export function eyeOf(game: ReadonlyGame): Vec {
  if (hasPlayer(game)) return eyesOf(game.world, game.player);
  const largest = game.space.terrain.rooms.all.at(-1);
  return largest ? middleOfPrism(largest.parts[0]) : ZERO;
}

/** Where the player stands and looks in a save. */
export async function savedViewpointOf(save: Save): Promise<Viewpoint | undefined> {
  const game = new Simulation(await loadSavedMission(save, bundledFiles.stock));
  restoreGame(game, save.state);
  if (!hasPlayer(game)) return undefined;
  const { yaw, pitch } = game.world.read(game.player, Head);
  return { eye: eyeOf(game), yaw, pitch };
}

/** Adds the slow sway that the camera has behind the title. */
export function withTitleDrift({ yaw, pitch }: Readonly<LookAngles>, seconds: number): LookAngles {
  return { yaw: yaw + 8 + 4 * Math.sin(seconds / 7), pitch: pitch + 5 + Math.sin(seconds / 5) };
}
