import { parse } from 'jsonc-parser';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eyesOf } from '../../src/game/core/eyes.ts';
import type { Simulation } from '../../src/game/simulation.ts';
import { nameOf } from '../../src/rules/names.ts';
import { toTicks } from '../../src/space/math/time.ts';
import { raise, vec } from '../../src/space/math/vector.ts';
import { positionOf } from '../../src/space/placement.ts';
import { LONG } from '../long.ts';
import { equal, get, is, near, not, play, shoot, stimulate, until, use, y } from '../play.ts';

const CHANDLERY = parse(readFileSync('levels/chandlery.json', 'utf8'));
const { start: _start, ...WITHOUT_START } = CHANDLERY.entities;
const PEOPLE = ['watchman', 'porter', 'captain', 'servant'];

/** The start, and the ground round the gate's torch, at the height of the player's chest. */
const SAFE_GROUND = [vec(3, 1.2, 6.2), vec(-1, 1.2, 1), vec(1.3, 1.2, 1), vec(2.3, 1.2, 2.5), vec(3.5, 1.2, 1)];

const GATE_GONE = not(['exists', 'gate']);
const GRILLE_UP = ['==', get('portcullis', 'Door.open'), 1];

/** Plays from the given position, with all people removed except those named. */
function playFrom(at: number[], steps: object[], people: string[] = [], difficulty = 'normal') {
  const away = PEOPLE.filter((person) => !people.includes(person)).map((target) => ({ do: 'destroy', target }));
  const entities = { ...CHANDLERY.entities, start: { ...CHANDLERY.entities.start, at } };
  return play({ ...CHANDLERY, entities }, [...away, ...steps], undefined, { difficulty });
}

function overlooksQuay({ world, space }: Simulation, person: string): boolean {
  const eyes = eyesOf(world, world.named(person));
  return SAFE_GROUND.some((point) => !space.ray(eyes, point, ({ opaque }) => opaque));
}

test.runIf(LONG)(
  'left alone for twenty minutes, nobody is alerted, stuck or in sight of the start, and nothing burns',
  async () => {
    const alerted = new Set<string>();
    const overlooking = new Set<string>();
    const visited = new Set<string>();
    const arrivals: Record<string, number[]> = { watchman: [0], porter: [0], servant: [0] };
    const fires = new Set<unknown>();
    const steps = [{ wait: 1200 }, equal(['count', { is: 'Char' }], 0), equal(['count', { is: 'Charred' }], 0)];

    const { tick } = await play({ ...CHANDLERY, entities: WITHOUT_START }, steps, (game: Simulation) => {
      const { world, record } = game;
      for (const { stimulus, source, receiver } of record.deliveries) {
        if (nameOf(world, stimulus) !== 'Arrived' || !game.evaluate(is(nameOf(world, receiver), 'Waypoint'))) continue;
        arrivals[nameOf(world, source)].push(game.tick);
        visited.add(nameOf(world, receiver));
      }
      if (game.tick % 15 !== 0) return;
      fires.add(game.evaluate(['count', { is: 'Burning', where: not(is('$it', 'Lamp')) }]));
      for (const person of PEOPLE) {
        if (game.evaluate(get(person, 'Alert.meter')) !== 0) alerted.add(person);
        if (overlooksQuay(game, person)) overlooking.add(person);
      }
    });

    expect([[...alerted], [...overlooking], [...fires]]).toEqual([[], [], [0]]);
    // Only the blast calls the porter to the gate.
    const waypoints = Object.keys(WITHOUT_START).filter(
      (id) => WITHOUT_START[id].is === 'Waypoint' && id !== 'porterGate',
    );
    expect(visited).toEqual(new Set(waypoints));
    // Each limit covers that person's longest wait, and the walk after it.
    for (const [person, seconds] of Object.entries({ watchman: 20, porter: 25, servant: 40 })) {
      const legs = arrivals[person].map((arrived, index, all) => (all.at(index + 1) ?? tick) - arrived);
      expect(Math.max(...legs), person).toBeLessThan(toTicks(seconds));
    }
  },
  300_000,
);

test("every lit lamp is within a guard's reach of the floor", async () => {
  const game = await play(CHANDLERY);
  const lamps = Object.keys(WITHOUT_START).filter((id) => game.evaluate(is(id, 'Burning')));
  const tooHigh = lamps.filter((id) => {
    const at = positionOf(game.world, game.world.named(id));
    return !game.space.ray(raise(at, 0.01), raise(at, -2.9));
  });
  expect(lamps).toContain('gateTorch');
  expect(tooHigh).toEqual([]);
});

test('the player dives off the jetty for the goblet, and gets out by the ladder', async () => {
  await play(CHANDLERY, [
    { walkTo: [4.2, 0, 16.2] },
    { lookAt: [9, 1.66, 16.2] },
    { hold: ['forward'], for: 0.7 },
    until(get('$player', 'Gait.swimming'), 2),
    { hold: ['crouch'], for: 1.5 },
    ...use('sunkenGoblet'),
    equal(get('$player', 'Takings.loot'), 60),
    equal(['happened', 'secretFound'], 1),
    equal(['objective', 'goblet'], 'done'),
    { hold: ['jump'], for: 1 },
    { lookAt: [4.6, -0.2, 15.2] },
    { hold: ['forward'], for: 3.5 },
    near(y(), 0),
  ]);
});

test.each([
  ['BroadheadArrow', 'hoistRope'],
  ['BroadheadArrow', 'hoistOil'],
  ['FireArrow', 'gateKeg'],
])(
  'a %s at %s takes the gate down within the four seconds of a prediction, and hurts nobody',
  async (arrow, target) => {
    // `shoot` takes 1.5 s from the draw.
    await play(CHANDLERY, [
      ...shoot(arrow, target),
      until(GATE_GONE, 2.5),
      { wait: 2 },
      equal(['count', { is: 'Person', where: ['<', get('$it', 'Health.points'), 100] }], 0),
    ]);
  },
);

test('a chain that is broken by dousing its fire can be mended, and the player is told how', async () => {
  await playFrom(CHANDLERY.entities.start.at, [
    stimulate('pitchFire', 'Water'),
    ...shoot('BroadheadArrow', 'hoistRope'),
    until(['==', ['ran', 'oilUnlit'], 1], 8),
    ...shoot('FireArrow', [-2.6, 0.1, 2.2]),
    until(GATE_GONE, 4),
  ]);
});

test("the gate is locked, and opens to the key from the porter's belt", async () => {
  const tryGate = [{ do: 'move', at: [0, 0, 1.4] }, { wait: 0.1 }, ...use('gate'), { wait: 1.5 }];
  await playFrom(
    [5, 0, -15],
    [
      ...tryGate,
      equal(get('gate', 'Door.open'), 0),
      { do: 'move', at: [5.2, 0, -18] },
      { walkTo: [7.8, 0, -19.5], holding: ['creep'] },
      ...use('gateKey'),
      equal(['alert', 'porter'], 0),
      ...tryGate,
      equal(get('gate', 'Door.open'), 1),
    ],
    ['porter'],
  );
});

test('the low wall, the ramp and the gallery lead to the loft', async () => {
  await playFrom(
    [-8.9, 1.05, 0.5],
    [
      { lookAt: [-8.9, 2.7, -3] },
      { hold: ['forward', 'jump'], for: 0.8 },
      { hold: ['forward'], for: 1 },
      { walkTo: [-17.7, 3.4, -20.6], holding: ['run'] },
      ...use('galleryDoor'),
      { wait: 1.2 },
      { walkTo: [-5, 3.4, -20.6], holding: ['run'] },
      { expect: ['in', '$player', 'loft'] },
    ],
  );
});

test('a rope arrow leads from the court to the loft', async () => {
  await playFrom(
    [3.75, 0, -21.6],
    [
      ...shoot('RopeArrow', [3, 6.08, -21.6]),
      { lookAt: [0, 1.66, -21.6] },
      { hold: ['forward'], for: 2.6 },
      { press: 'jump', holding: ['forward'] },
      { hold: ['forward'], for: 1.5 },
      { expect: ['in', '$player', 'loft'] },
    ],
  );
});

test('the cellar door can be picked, and moss lets the player walk behind the captain', async () => {
  const pin = [until(['linkData', '$player', 'Picks', 'cellarDoor', 'ready'], 3), { press: 'use' }];
  await playFrom(
    [0.9, 0, -24.9],
    [
      { select: 'Lockpicks' },
      { wait: 0.5 },
      ...use('cellarDoor'),
      ...[pin, pin, pin].flat(),
      { press: 'use' },
      { wait: 1.2 },
      { walkTo: [0.6, 0, -22.2], holding: ['creep'] },
      ...shoot('MossArrow', [-1.2, 0, -19.8]),
      { walkTo: [-0.6, 0, -20.6], holding: ['creep'] },
      { walkTo: [-1.9, 0, -19.2] },
      equal(get('captain', 'Alert.meter'), 0),
    ],
    ['captain'],
  );
});

test('the grille needs both the plate and the lever, and the iron box holds the plate down', async () => {
  await playFrom(
    [-1.4, -3.4, -17.8],
    [
      ...use('cellarWeight'),
      { walkTo: [-1.4, -3.4, -18.6] },
      { lookAt: 'plate' },
      { wait: 0.5 },
      { press: 'use' },
      until(is('plateTellTale', 'Burning'), 2),
      { wait: 1 },
      equal(get('portcullis', 'Door.open'), 0),
      { walkTo: 'lever' },
      ...use('lever'),
      until(GRILLE_UP, 3),
    ],
  );
});

test('an arrow through the grille presses its button', async () => {
  await playFrom([-2.8, -3.4, -13], [...shoot('BroadheadArrow', [-2.4, -1.43, -7.58]), until(GRILLE_UP, 3)]);
});

test("the smuggler's powder breaks into the strongroom, and spares the prize", async () => {
  await playFrom(
    [-2.4, -3.4, -16],
    [
      stimulate('holeKeg', 'Fire'),
      until(not(['exists', 'crackedWall']), 3),
      { do: 'move', at: [1.2, -3.4, -9.4] },
      { walkTo: 'prize' },
      ...use('prize'),
      equal(['objective', 'candlestick'], 'done'),
    ],
  );
});

test.each([
  ['easy', 'won'],
  ['normal', 'playing'],
])('on %s, bringing the boat the candlestick alone leaves the outcome "%s"', async (difficulty, outcome) => {
  const atBoat = [{ do: 'move', at: [2.9, 0, 16.8] }, { wait: 0.2 }];
  const steal = [{ do: 'move', at: [-2.4, -3.4, -10.4] }, { wait: 0.1 }, ...use('prize')];
  const steps = [...atBoat, equal(['outcome'], 'playing'), ...steal, ...atBoat, equal(['outcome'], outcome)];
  await playFrom([2.9, 0, 12], [...steps, equal(['ran', 'tooSoon'], outcome === 'won' ? 1 : 2)], [], difficulty);
});

const says = (line: string, words: string) => [
  { expect: CHANDLERY.hud[line].if },
  equal(
    CHANDLERY.hud[line].text,
    CHANDLERY.hud[line].text.flat(9).find((text) => String(text).includes(words)),
  ),
];

test("the cellar's HUD line names the next step for as long as the player waits", async () => {
  await playFrom(
    [-3.85, -3.4, -13.6],
    [
      { wait: 10 },
      ...says('grille', 'Pull the lever'),
      ...use('lever'),
      { wait: 10 },
      ...says('grille', 'wants a weight'),
      { do: 'move', target: 'cellarCrate1', at: [-2.4, -3.3, -18.6] },
      until(GRILLE_UP, 4),
      ...says('grille', 'The grille is up'),
    ],
  );
});

test('the HUD gives the way home in the cellar and on the quay, once the objectives are done', async () => {
  const silent = { expect: not(CHANDLERY.hud.wayHome.if) };
  const steal = [{ do: 'move', at: [-2.4, -3.4, -10.4] }, { wait: 0.1 }, ...use('prize')];
  const lingerAt = (at) => [{ do: 'move', at }, until(['==', ['var', 'hint'], ''], 60)];
  const cellar = [...lingerAt([-2.4, -3.4, -16]), ...says('wayHome', 'Leave by the lift')];
  const quay = [...lingerAt([3, 0, 6.2]), ...says('wayHome', 'water gate')];
  await playFrom(
    [3, 0, 6.2],
    [silent, ...steal, ...cellar, { expect: not(CHANDLERY.hud.grille.if) }, ...quay],
    [],
    'easy',
  );
  await playFrom([3, 0, 6.2], [...steal, ...lingerAt([-2.4, -3.4, -16]), silent]);
});

test("the warning about the captain's helm replaces the current hint at once", async () => {
  const busy = { do: 'set', var: 'hint', to: 'Look out.' };
  const warned = equal(['var', 'hint'], CHANDLERY.events.entersStore.effects[0].to);
  await playFrom([-5.3, 0, -16], [busy, { do: 'move', at: [-5.3, 0, -18] }, { wait: 0.2 }, warned], ['captain']);
});

test.each([
  ['the loft', 0, [0.56, 3.4, -20.6]],
  ['the court', 1, [3, 0, -20.6]],
])("from %s, the lesson of the porter's back is given %i times", async (_, times, at) => {
  const turnedAway = { is: 'Guard', at: [9.2, 0, -20.2], yaw: -70 };
  const entities = { ...CHANDLERY.entities, porter: turnedAway, start: { ...CHANDLERY.entities.start, at } };
  await play({ ...CHANDLERY, entities }, [{ wait: 30 }, equal(['ran', 'lesson4Blackjack'], times)]);
});

test("a hint leaves the game's own messages in sight", async () => {
  await playFrom([3, 0, 6.2], [{ do: 'set', var: 'hint', to: 'Look out.' }, { expect: CHANDLERY.hud.hints.if }]);
});

test('the way on is named within three seconds of the blast, and all through the lessons that follow', async () => {
  expect(CHANDLERY.hud.gateDown.text.slice(2)).toEqual([
    expect.stringContaining('through the gate'),
    expect.stringContaining('Go through it'),
  ]);
  const steps = Array.from({ length: 20 }, () => [{ wait: 2 }, { expect: CHANDLERY.hud.gateDown.if }]).flat();
  await playFrom(
    [3, 0, 6.2],
    [...shoot('BroadheadArrow', 'hoistRope'), until(GATE_GONE, 5), { wait: 0.5 }, ...steps],
    ['porter'],
  );
});
