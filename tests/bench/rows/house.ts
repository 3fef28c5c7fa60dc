import { readFileSync } from 'node:fs';
import { disk } from '../../../src/cli/disk.ts';
import { Document } from '../../../src/content/document.ts';
import { loadScenario, playScenario } from '../../../src/content/scenario/scenario.ts';
import { Alert } from '../../../src/game/senses/properties.ts';
import { Simulation } from '../../../src/game/simulation.ts';
import { Timeline } from '../../../src/game/time/timeline.ts';
import { Brain } from '../../../src/rules/behaviour/run-behaviour.ts';
import { TICK } from '../../../src/space/math/time.ts';
import { gameOf, named, times } from '../level.ts';
import { figure, median, quantile, race } from '../row.ts';

const GROUP_SETS = ['rooms', 'solids', 'entities', 'events', 'places'];

/** The house as a group, placed so many times. Objectives name things of one house, and so are left out. */
function houses(count: number) {
  const level = new Document('', readFileSync('levels/counting-house.json', 'utf8')).value;
  const House = Object.fromEntries(GROUP_SETS.map((set) => [set, level[set]]));
  const shared = Object.entries(level).filter(([key]) => !GROUP_SETS.includes(key));
  const places = named(
    'house',
    times(count, (index) => ({ group: 'House', at: [120 * index, 0, 0] })),
  );
  return gameOf({
    ...Object.fromEntries(shared),
    groups: { ...level.groups, House },
    places,
    objectives: Object.fromEntries(Object.keys(level.objectives).map((id) => [id, { text: id, done: false }])),
  });
}

/**
 * A round plays the same two seconds of both games. The answer is the number of active people in one house, and whether
 * all are calm.
 */
export async function scale() {
  const [one, ten] = [await houses(1), await houses(10)];
  const playing = (game, count) => ({
    run: () => times(120, () => game.step()),
    answer: () => [
      game.world.all(Brain).length / count,
      game.world.all(Alert).some((each) => game.world.get(each, Alert.meter) >= 2),
    ],
  });
  const { ratio, notes } = race(30, playing(ten, 10), { 'one house': playing(one, 1) });
  return { ratio: 10 * ratio, notes };
}

/** The route is played once to learn its commands, and then timed. It must end as it did. */
export async function realtime() {
  const { value: scenario } = await loadScenario(disk, 'tests/routes/counting-house-elements.json');
  const commands = [];
  const isAlarmed = [];
  const { game: first } = playScenario(scenario, ({ world }, command) => {
    commands.push(command);
    isAlarmed.push(world.all(Alert).filter((each) => world.get(each, Alert.meter) >= 3).length >= 3);
  });
  const rounds = times(3, () => {
    const game = new Simulation(scenario.level, scenario.seed, scenario.difficulty);
    const timeline = new Timeline(game);
    const ticks = commands.map((command) => {
      const began = performance.now();
      timeline.step(command);
      return performance.now() - began;
    });
    if (game.hash() !== first.hash() || game.outcome !== 'won') throw new Error('The route did not end as before.');
    return ticks;
  });
  // Each figure is that of a whole play, pauses for garbage and all.
  const tell = (counts) => {
    const plays = rounds.map((ticks) => ticks.filter((_, tick) => counts(tick)));
    const [middle, high, worst] = [0.5, 0.99, 1].map((share) =>
      figure(median(plays.map((ticks) => quantile(ticks, share)))),
    );
    return `median ${middle}, 99th percentile ${high}, worst ${worst} ms`;
  };
  return {
    ratio: median(rounds.map((round) => (1000 * TICK * round.length) / round.reduce((a, b) => a + b))),
    notes: `ticks: ${tell(() => true)}; in the alarm: ${tell((tick) => isAlarmed[tick])}`,
  };
}
