import { expect, test } from 'vitest';
import { HALL, TWO_ROOMS, equal, get, near, not, play, start, stimulate, until, use, x, y, z } from '../play.ts';

const inHall = (entities = {}, solids = {}) => ({ solids, entities: { start: start([0, 0, 5]), ...entities } });

test.each([
  [[], 2.2],
  [['run'], 4.2],
  [['creep'], 0.9],
  [['crouch'], 1.2],
])('holding %j, the player moves at %d m/s', async (held, speed) => {
  const game = await play(inHall(), [{ hold: ['forward', ...held], for: 1 }]);
  expect(game.evaluate(get('$player', 'Gait.z'))).toBeCloseTo(-speed, 6);
});

test('the player is no faster on the diagonal, and slides along a wall', async () => {
  await play(inHall(), [
    { hold: ['forward', 'left'], for: 1 },
    near(get('$player', 'Gait.x'), -2.2 * Math.SQRT1_2),
    { hold: ['forward', 'left', 'run'], for: 8 },
    near(x(), -9.7),
    near(z(), -9.7),
  ]);
});

test('a jump peaks at 0.6 m', async () => {
  let peak = 0;
  await play(
    inHall(),
    [{ press: 'jump' }, { wait: 1 }, equal(y(), 0)],
    (game) => (peak = Math.max(peak, game.evaluate(y()))),
  );
  expect(peak).toBeCloseTo(0.6, 2);
});

test.each([
  [0.35, 0.35],
  [0.4, 0],
])('walking into a ledge of %d m, the player ends at %d', async (height, end) => {
  await play(inHall({}, { ledge: { min: [-2, 0, -10], max: [2, height, 3] } }), [
    { hold: ['forward'], for: 2 },
    near(y(), end, 1e-5),
  ]);
});

test('the player passes a low gap only crouched, and cannot stand up in it', async () => {
  await play(inHall({}, { lintel: { min: [-10, 1.1, 0], max: [10, 4, 3] } }), [
    { hold: ['forward'], for: 2 },
    near(z(), 3.3),
    { hold: ['forward', 'crouch'], for: 1.5 },
    { wait: 1 },
    { expect: ['<=', get('$player', 'Shape.height'), 1.1] },
    { walkTo: [0, 0, -2], holding: ['crouch'] },
    { wait: 1 },
    equal(get('$player', 'Shape.height'), 1.8),
  ]);
});

test.each(['stairs', 'ramp'].flatMap((shape) => [0, 30].map((yaw) => [shape, yaw])))(
  'the player goes up and down %s turned by %d°, and never leaves the ground',
  async (shape, yaw) => {
    const solids = {
      slope: { min: [-1, 0, -2], max: [1, 2, 2], shape, yaw },
      top: { min: [-6, 0, -6], max: [6, 2, -1.3] },
    };
    let airborne = 0;
    await play(
      inHall({}, solids),
      [{ walkTo: [0, 2, -4], holding: ['run'] }, near(y(), 2), { walkTo: [3, 0, 5], holding: ['run'] }, near(y(), 0)],
      (game) => {
        if (
          yaw === 0 &&
          game.evaluate([
            'all',
            not(get('$player', 'Gait.grounded')),
            ['<', z(), 0.5],
            ['<', get('$player', 'Gait.z'), 0],
          ])
        )
          airborne++;
      },
    );
    expect(airborne).toBe(0);
  },
);

test('a slope of 60° cannot be walked up', async () => {
  await play(inHall({}, { slope: { min: [-10, 0, 0], max: [10, 3.46, 2], shape: 'ramp' } }), [
    { hold: ['forward', 'run'], for: 3 },
    near(y(), 0, 0.01),
  ]);
});

test('a path goes round pillars and furniture, and up to another storey', async () => {
  const rooms = {
    ground: { min: [0, 0, 0], max: [10, 3, 8] },
    well: { min: [0, 3, 0], max: [6, 3.3, 1.4] },
    upper: { min: [0, 3.3, 0], max: [10, 6, 8] },
  };
  const solids = {
    stairs: { min: [1, 0, 0], max: [6, 3.3, 1.4], shape: 'stairs', rises: '+x' },
    pillar: { min: [3, 0, 3], max: [5, 3, 5], shape: 'cylinder' },
  };
  await play({ rooms, solids, entities: { start: start([8, 0, 7]), table: { is: 'Table', at: [8, 3.3, 4] } } }, [
    { walkTo: [8, 3.3, 7] },
    near(y(), 3.3),
    { walkTo: [8, 0, 7] },
    near(y(), 0),
  ]);
});

test('a lift carries the player and a stack of crates up and down', async () => {
  const rooms = { hall: { ...HALL.hall, max: [10, 8, 10] } };
  const entities = {
    start: start([0.45, 0.15, 0.45]),
    lift: { is: 'Lift' },
    low: { is: 'Crate', at: [-0.4, 0.15, -0.4] },
    high: { is: 'Crate', at: [-0.4, 0.75, -0.4] },
  };
  const heights = (floor) => [
    near(y(), floor),
    near(y('low'), floor),
    near(y('high'), floor + 0.6),
    near(x('high'), -0.4, 0.05),
  ];
  await play({ rooms, entities }, [
    { wait: 2 },
    stimulate('lift', 'TurnOn'),
    { wait: 4 },
    ...heights(3.15),
    stimulate('lift', 'TurnOff'),
    { wait: 5 },
    ...heights(0.15),
  ]);
});

test('a lift waits rather than crush the player against the ceiling', async () => {
  await play({ entities: { start: start([0, 0.15, 0]), lift: { is: 'Lift' } } }, [
    stimulate('lift', 'TurnOn'),
    { wait: 5 },
    near(y(), 2.2),
    { hold: ['crouch'], for: 0.7 },
    { expect: ['>', y(), 2.7] },
  ]);
});

test('a door opens away from the hand, from either side, and shuts again', async () => {
  const open = get('door', 'Door.open');
  await play(
    { rooms: TWO_ROOMS, entities: { start: start([5.5, 0, 3]), door: { is: 'Door', at: [6.2, 0, 3], yaw: 90 } } },
    [
      ...use('door'),
      until(['==', open, 1], 2),
      equal(x(), 5.5),
      { walkTo: [8.2, 0, 3] },
      ...use('door'),
      until(['==', open, 0], 2),
      { walkTo: [6.9, 0, 3] },
      ...use('door'),
      until(['==', open, 1], 2),
      near(x(), 6.9, 0.2),
      { walkTo: [3, 0, 3] },
    ],
  );
});

test('a crate props a portcullis open, and it falls when the crate is gone', async () => {
  const open = get('gate', 'Door.open');
  const entities = {
    gate: { is: 'Portcullis', at: [6.2, 0, 3], yaw: 90, props: { Door: { open: 1 } } },
    crate: { is: 'Crate', at: [6.2, 0, 3] },
  };
  await play({ rooms: TWO_ROOMS, entities }, [
    stimulate('gate', 'TurnOff'),
    { wait: 5 },
    near(open, 0.3),
    near(y('crate'), 0),
    { do: 'destroy', target: 'crate' },
    until(['==', open, 0], 1),
  ]);
});

test('footsteps sound sharper and louder at a faster pace', async () => {
  const stepOf = async (...buttons) => {
    const cues = [];
    await play({ entities: { start: start([0, 0, 9]) } }, [{ hold: ['forward', ...buttons], for: 2 }], ({ record }) =>
      cues.push(...record.cues),
    );
    return cues.findLast(({ asset }) => asset === 'stepStone');
  };
  const [creep, walk, run] = [await stepOf('creep'), await stepOf(), await stepOf('run')];
  for (const quality of ['rate', 'volume']) {
    expect(creep[quality]).toBeLessThan(walk[quality]);
    expect(walk[quality]).toBeLessThan(run[quality]);
  }
});
