import { expect, test } from 'vitest';
import { readSave, writeSave } from '../src/content/save/save-file.ts';
import { restoreGame } from '../src/content/save/state.ts';
import { playScenario } from '../src/content/scenario/scenario.ts';
import { Simulation } from '../src/game/simulation.ts';
import { LONG } from './long.ts';
import { filesIn, load } from './scenario-files.ts';

const INPUTS = ['wait', 'expect', 'until', 'hold', 'press', 'lookAt', 'select', 'walkTo', 'choose'];
/** A route is too long to play twice, so a game loaded from a save runs beside it for `FOR` ticks in every `EVERY`. */
const [EVERY, FOR] = [1200, 60];

const ROUTES = filesIn('tests/routes').filter((file) => LONG || !/counting-house-(?!elements)/.test(file));

test.each(ROUTES)(
  "%s wins with a player's inputs alone, and its saves play on identically",
  { timeout: 600_000 },
  async (file) => {
    const scenario = await load(file);
    const { steps } = scenario.document.value;
    expect(steps.filter((step) => !INPUTS.some((key) => key in step))).toEqual([]);
    expect(steps).toContainEqual({ expect: ['==', ['outcome'], 'won'] });

    let loaded;
    const { game, failure } = playScenario(scenario, (live, command) => {
      loaded?.step(command);
      if (loaded && live.tick % EVERY === FOR) {
        expect(loaded.hash()).toBe(live.hash());
        loaded = undefined;
      }
      if (live.tick % EVERY !== 0) return;
      loaded = new Simulation(scenario.level);
      restoreGame(loaded, readSave(writeSave(scenario.level, live)).state);
    });
    expect(failure?.message).toBeUndefined();
    expect([...game.record.warnings]).toEqual([]);
  },
);
