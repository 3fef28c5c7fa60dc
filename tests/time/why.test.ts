import { expect, test } from 'vitest';
import { traceOf } from '../../src/cli/trace.ts';
import { readSave, writeSave } from '../../src/content/save/save-file.ts';
import { restoreGame } from '../../src/content/save/state.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { causeChainOf, happeningsOf } from '../../src/rules/chronicle/read.ts';
import { MAX_HAPPENINGS } from '../../src/rules/chronicle/write.ts';
import { causesOfEntity, formatCauses, formatReactions } from '../../src/rules/why.ts';
import { narrateChain } from '../../src/ui/debrief/narrate-chain.ts';
import { filesOf, is, play, shoot, start, stimulate, until } from '../play.ts';
import { playChain, warehouse } from './warehouse.ts';

const why = (game, id) => formatCauses(causesOfEntity(game, game.world.named(id)));

test("the cause of a guard's death is traced back to the arrow, and the trace log agrees", async () => {
  const lines = [];
  const game = await playChain((each) => lines.push(...traceOf(each)));
  expect(why(game, 'guard')).toMatch(
    /^guard died ← Bash \d+ from chandelier ← rope burnt through ← rope caught fire ← Fire 3 from curtain ← .*SpiltOil.* ← BroadheadArrow#\d+ was loosed ← the thief$/,
  );
  expect(lines).toContainEqual(expect.stringContaining(`why: ${why(game, 'guard')}`));
  expect(lines).toContainEqual(expect.stringContaining('ignite of Flammable: ran'));
});

test('after a load the chronicle still knows why', async () => {
  const loaded = new Simulation(warehouse);
  restoreGame(loaded, readSave(writeSave(warehouse, await playChain())).state);
  expect(why(loaded, 'guard')).toMatch(
    /^guard died ← guard was hit by a falling chandelier ← rope burnt through ← rope caught fire ← .* was loosed ← the thief$/,
  );
});

test('one spill catches fire once, however many parts it is in', async () => {
  const game = await playChain();
  expect(happeningsOf(game.world).filter(({ text }) => text === 'the oil caught fire')).toHaveLength(1);
});

test('spills that are lit by different arrows each have their own entry', async () => {
  const pools = [-3, 3].map((x) => ({ do: 'pour', type: 'SpiltOil', litres: 3, at: [x, 0, -5] }));
  const shots = [-3, 3].flatMap((x) => shoot('FireArrow', [x, 0, -5]));
  const game = await play({ entities: { start: start([0, 0, 0]) } }, [...pools, ...shots]);
  expect(happeningsOf(game.world).filter(({ text }) => text === 'the oil caught fire')).toHaveLength(2);
});

test("a death by a fire that crossed oil and planks is the player's doing, also through saves", async () => {
  const stone = { floor: 'stone', walls: 'stone', ceiling: 'stone' };
  const level = {
    format: 1,
    rooms: {
      hall: { min: [-2, 0, -5], max: [2, 3, 8], ...stone },
      closet: { min: [-1, 0, -8], max: [1, 2.4, -5], ...stone, floor: 'planks' },
    },
    entities: {
      start: start([0, 0, 6]),
      slick: { is: 'OilPuddle', at: [0, 0, -4.5], scale: [1.5, 1, 2.5] },
      guard: { is: 'Guard', at: [0, 0, -7.6], with: ['Unconscious'], props: { Health: { points: 10 } } },
    },
  };
  const steps = [...shoot('FireArrow', [0, 0, -3.8]), until(is('guard', 'Dead'), 40)];
  const { value } = await loadScenario(filesOf({ 't.json': { format: 1, level, steps } }), 't.json');
  const [live, reloaded] = [undefined, 120].map((every) => playScenario(value, undefined, every).game);
  expect(live.evaluate(is('guard', 'Dead'))).toBe(true);
  expect(reloaded.hash()).toBe(live.hash());
  for (const game of [live, reloaded]) {
    expect(why(game, 'guard')).toMatch(
      /^guard died ← .*Blaze#\d+ caught fire ← slick caught fire ← .*was loosed ← the thief$/,
    );
    const death = happeningsOf(game.world).find(({ kind }) => kind === 'died');
    expect(death.byPlayer).toBe(true);
    expect(narrateChain(causeChainOf(game.world, death).toReversed(), [])).toMatch(
      /^The fire arrow was loosed\. The oil(,| and) the floor( and the guard)? caught fire, and the guard died\.$/,
    );
  }
});

test('the receptrons that amplified or aborted are named with their types', async () => {
  const types = {
    Padded: { is: 'Meta', receptrons: [{ id: 'pad', stimulus: 'Bash', effects: [{ do: 'amplify', times: 0.5 }] }] },
    Dummy: {
      is: 'Object',
      receptrons: [
        { id: 'crack', stimulus: 'Bash', min: 8, effects: [] },
        { id: 'shrug', stimulus: 'Bash', effects: [{ do: 'abort' }] },
      ],
    },
  };
  const game = await play({ types, entities: { dummy: { is: 'Dummy', with: ['Padded'] } } }, [
    stimulate('dummy', 'Bash'),
  ]);
  expect(formatReactions(game, game.record.deliveries[0])).toEqual([
    'pad of Padded: ran, amplified 10 to 5',
    'crack of Dummy: too weak',
    'shrug of Dummy: aborted',
  ]);
});

test('a cause is carried through a delay', async () => {
  const entities = {
    lever: { is: 'Lever', links: { Controls: ['delay'] } },
    delay: { is: 'Delay', links: { Controls: ['torch'] } },
    torch: { is: 'Torch', at: [3, 2, 0], without: ['Burning'] },
  };
  const game = await play({ entities }, [stimulate('lever', 'Use'), { wait: 2 }]);
  const chain = causeChainOf(game.world, happeningsOf(game.world).at(-1));
  expect(chain.map(({ text }) => text)).toEqual(['the torch caught fire', 'the lever was pulled']);
});

test('the chronicle is bounded: it forgets the trivial, keeps what led to a death, and still counts everything', async () => {
  const level = {
    types: {
      Ticker: { is: 'Object', sources: [{ stimulus: 'TurnOn', via: 'self', period: 0.01 }] },
      Mine: {
        is: 'Object',
        receptrons: [{ stimulus: 'TurnOn', effects: [{ do: 'damage', target: 'man', amount: 500 }] }],
      },
    },
    happenings: { ticked: { when: [{ trigger: 'stimulated', stimulus: 'TurnOn' }], told: 'ticked' } },
    entities: { clock: { is: 'Ticker' }, mine: { is: 'Mine' }, man: { is: 'Servant' } },
  };
  const game = await play(level, [{ wait: 1 }, stimulate('mine', 'TurnOn'), { wait: 30 }]);
  const kept = happeningsOf(game.world);
  expect(kept.length).toBeLessThanOrEqual(MAX_HAPPENINGS);
  const death = kept.find(({ kind }) => kind === 'died');
  expect(causeChainOf(game.world, death).map(({ exact }) => exact)).toEqual(['man died', 'mine ticked']);
  expect(game.evaluate(['happened', { what: 'ticked', is: 'Ticker' }])).toBe(game.tick);
});

test('the chronicle names a person by type or own label, and not by the label of a state such as Unconscious', async () => {
  const entities = {
    servant: { is: 'Servant', at: [2, 0, 2] },
    cook: { is: 'Servant', at: [-2, 0, 2], props: { Label: { text: 'Old Meg' } } },
    guard: { is: 'Guard', at: [0, 0, -4] },
  };
  const addMeta = (target, meta) => ({ do: 'add', target, meta });
  const steps = [
    addMeta('servant', 'Unconscious'),
    addMeta('cook', 'Unconscious'),
    addMeta('guard', 'Dead'),
    { wait: 0.1 },
  ];
  const { world } = await play({ entities }, steps);
  expect(happeningsOf(world).map(({ text }) => text)).toEqual([
    'the servant fell senseless',
    'Old Meg fell senseless',
    'the guard died',
  ]);
});

test.each([
  [{ do: 'damage', target: 'guard', amount: 500 }, 'the guard died'],
  [{ do: 'add', target: 'guard', meta: 'Unconscious' }, 'the guard fell senseless'],
])('a guard who is alarmed and struck down at once does not go to look: %j', async (blow, told) => {
  const alarm = (level) => ({ do: 'alarm', target: 'guard', level });
  const types = { Trap: { is: 'Object', receptrons: [{ stimulus: 'TurnOn', effects: [alarm(2), blow, alarm(3)] }] } };
  const entities = { guard: { is: 'Guard', at: [0, 0, 0] }, trap: { is: 'Trap' } };
  const game = await play({ types, entities }, [stimulate('trap', 'TurnOn'), { wait: 0.2 }]);
  expect(happeningsOf(game.world).map(({ text }) => text)).toEqual([told]);
  expect(game.evaluate(['alert', 'guard'])).toBe(0);
});
