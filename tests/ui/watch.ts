import { expect } from 'vitest';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { Timeline } from '../../src/game/time/timeline.ts';
import { HudReader } from '../../src/ui/hud/hud-reader.ts';
import { PlayerInput } from '../../src/ui/input/player-input.ts';
import { HALL, filesOf } from '../play.ts';

/** Plays steps on a level, and then connects a `HudReader` and `PlayerInput` to the game as the app does. */
export async function watch(level: object, steps: object[] = [], others = {}) {
  const scenario = { format: 1, level: { format: 1, rooms: HALL, ...level }, steps };
  const { value, problems } = await loadScenario(filesOf({ 'test.json': scenario, ...others }), 'test.json');
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  const { game, failure } = playScenario(value);
  expect(failure).toBeUndefined();
  const [hudReader, controls, timeline] = [new HudReader(game, value.level), new PlayerInput(game), new Timeline(game)];
  const read = () => hudReader.read(controls);
  const run = (ticks: number, ...effects: object[]) => {
    for (let tick = 0; tick < ticks; tick++) {
      timeline.step({ ...controls.nextCommand(), effects: tick === 0 ? effects : [] });
      hudReader.afterTick();
    }
    return read();
  };
  const seek = (tick: number) => {
    timeline.seek(tick);
    controls.syncAfterSeek();
    hudReader.afterSeek();
    return read();
  };
  return { game, mission: value.level, hudReader, controls, read, run, seek };
}

export const element = ({ elements }, name: string) => elements.find(({ key }) => key === name);
