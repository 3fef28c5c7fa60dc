import { expect } from 'vitest';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { HALL, filesOf } from '../play.ts';

/**
 * Starts a real game with the stock art, in a hall. `act` plays ticks, and applies the effects in the first of them.
 */
export async function startGame(level: object, others: Record<string, object> = {}) {
  const files = filesOf({ 'level.json': { format: 1, rooms: HALL, ...level }, ...others });
  const { value, problems } = await loadLevel(files, 'level.json');
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  const game = new Simulation(value);
  const act = (ticks: number, effects: object[] = [], afterTick?: () => void): void => {
    for (let tick = 0; tick < ticks; tick++) {
      game.step({ buttons: 0, effects: tick === 0 ? effects : undefined });
      afterTick?.();
    }
  };
  return { game, art: value.art, act };
}
