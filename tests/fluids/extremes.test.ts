import { expect, test } from 'vitest';
import { captureState, restoreGame } from '../../src/content/save/state.ts';
import { MAX_FIELD_CELLS } from '../../src/space/fields/field-solver.ts';
import { TWO_ROOMS, equal, play } from '../play.ts';

const pour = (litres, at, type = 'WaterPuddle') => ({ do: 'pour', type, litres, at });
const LITRES = ['litres', 'WaterPuddle'];

test('pours at a wall, in a doorway, on a table, a lift and a spiral lose nothing', async () => {
  const entities = { table: { is: 'Table', at: [2, 0, 2] }, lift: { is: 'Lift', at: [4, 0, 4.5] } };
  const solids = { stair: { shape: 'spiral', centre: [10.5, 2.5], radius: 1.5, y: [0, 2.4], turns: 1 } };
  const spots = [
    [0, 1, 0],
    [6.2, 1, 3],
    [2, 1.2, 2],
    [4, 0.5, 4.5],
    [11.3, 2.8, 2.5],
    [3, 3, 3],
  ];
  await play({ rooms: TWO_ROOMS, solids, entities }, [
    ...spots.map((at) => pour(20, at)),
    { wait: 3 },
    equal(LITRES, 120),
  ]);
});

test('a sealed room keeps fifty times what it can hold', async () => {
  const rooms = { cell: { min: [0, 0, 0], max: [2, 2, 2] }, next: { min: [2.01, 0, 0], max: [4, 2, 2] } };
  await play({ rooms }, [pour(400_000, [1, 1, 1]), { wait: 3 }, equal([...LITRES, 'cell'], 400_000)]);
});

test('a rule that pours a lake in every tick makes a bounded field', async () => {
  const sources = [{ stimulus: 'Flow', via: 'self', period: 0.02 }];
  const receptrons = [{ stimulus: 'Flow', effects: [{ do: 'pour', type: 'WaterPuddle', litres: 1e12 }] }];
  const rooms = { plain: { min: [-200, 0, -200], max: [200, 9, 200] } };
  const game = await play({ rooms, entities: { tap: { is: 'Object', at: [0, 1, 0], sources, receptrons } } }, [
    { wait: 0.5 },
  ]);
  expect(game.evaluate(LITRES)).toBeGreaterThan(1e7);
  expect(game.world.cells(0).size).toBeLessThan(MAX_FIELD_CELLS);
});

test('a save with damaged cells is refused, and the game is unchanged', async () => {
  const game = await play({}, [pour(5, [0, 1, 0]), pour(500, [3, 1, 3], 'Smoke'), { wait: 0.2 }]);
  const [state, hash] = [captureState(game), game.hash()];
  const { cells } = state;
  const damaged = [
    cells.slice(0, -1),
    cells.with(0, 9),
    cells.with(1, 2e9),
    cells.with(4, 1e6),
    cells.with(5, -1),
    cells.with(-1, 0),
    Array.from({ length: 2100 }, () => cells.slice(0, 7)).flat(),
  ];
  for (const each of damaged)
    expect(() => restoreGame(game, { ...state, cells: each })).toThrow('This save is damaged');
  expect(game.hash()).toBe(hash);
});
