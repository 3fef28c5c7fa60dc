import { expect, it } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { buildDebrief } from '../../src/ui/debrief/debrief-data.ts';
import { start, use } from '../play.ts';
import { watch } from './watch.ts';

const me = start([0, 0, 0]);
const rows = ({ totals }) => Object.fromEntries(totals.map(({ label, value, of }) => [label, [value, of]]));

it('tells a chain of causes once, without its repeats', async () => {
  const { value } = await loadScenario(disk, 'tests/cases/time/chain-of-causes.json');
  const { game } = playScenario(value);
  const hash = game.hash();
  const debrief = buildDebrief(game, value.level.hud);
  expect(debrief.talesPanel.tales.map(({ text }) => text)).toEqual([
    expect.stringMatching(
      /^You loosed a broadhead arrow, and fire spread to the oil, (?!.*oil).* Then the rope burnt through, and the guard was hit by a falling chandelier and died\.$/,
    ),
    'You loosed a fire arrow, and the powder keg caught fire and blew up.',
  ]);
  expect(rows(debrief).Deaths[0]).toBe('1');
  expect(debrief.ratings[0].title).toBe('Cutthroat');
  expect(game.hash()).toBe(hash);
});

it('counts loot and secrets against the totals in the level', async () => {
  const entities = {
    me,
    goblet: { is: 'Goblet', at: [0, 1, -1] },
    purse: { is: 'Purse', at: [5, 0, 5] },
    here: { is: 'Secret', at: [0, 1, 0] },
    there: { is: 'Secret', at: [8, 1, 8] },
  };
  const { game, mission } = await watch({ entities }, [...use('goblet'), { wait: 61 }]);
  const debrief = buildDebrief(game, mission.hud);
  expect(rows(debrief)).toMatchObject({ Loot: ['60', '100'], Secrets: ['1', '2'], Time: ['1:01', undefined] });
  expect(debrief.ratings[0].title).toBe('Ghost');
  expect(debrief.talesPanel.tales).toEqual([]);
});

it('tells of the death of the player in the second person, and leaves it out of the total', async () => {
  const steps = [{ do: 'damage', target: '$player', amount: 1000 }, { wait: 0.1 }];
  const { game, mission } = await watch({ entities: { me } }, steps);
  const debrief = buildDebrief(game, mission.hud);
  expect(debrief.talesPanel.tales.map(({ text }) => text)).toEqual(['You died.']);
  expect(rows(debrief).Deaths[0]).toBe('0');
});

it('lets a level change what is counted and how it is rated, and do without the map', async () => {
  const hud = {
    map: null,
    lootTotal: null,
    candles: { kind: 'total', label: 'Candles', value: ['var', 'candles'], of: 5 },
    rating: { kind: 'rating', ranks: [{ if: ['>', ['var', 'candles'], 3], title: 'Abbot' }, { title: 'Novice' }] },
  };
  const { game, mission, run } = await watch({ vars: { candles: 3 }, hud, entities: { me } });
  expect(run(1).elements.map(({ kind }) => kind)).not.toContain('total');
  const debrief = buildDebrief(game, mission.hud);
  expect(debrief.totals[0]).toEqual({ label: 'Candles', value: '3', of: '5' });
  expect(rows(debrief).Loot).toBeUndefined();
  expect(debrief).toMatchObject({ ratings: [{ title: 'Novice' }], map: undefined });
});
