import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import type { Simulation } from '../../src/game/simulation.ts';
import { eyesOf } from '../../src/game/walkers/eyes.ts';
import { nameOf } from '../../src/rules/names.ts';
import { positionOf } from '../../src/space/placement.ts';
import { toTicks } from '../../src/space/time.ts';
import { raise, vec } from '../../src/space/vector.ts';
import { equal, get, is, near, not, play, until, use, y } from '../play.ts';

const CHANDLERY = parse(readFileSync('levels/chandlery.json', 'utf8'));
const { start: _start, ...WITHOUT_START } = CHANDLERY.entities;
const PEOPLE = ['watchman', 'porter', 'captain', 'servant'];

/** The start, and the ground round the gate's torch, at a thief's chest. */
const SAFE_GROUND = [vec(3, 1.2, 5), vec(-1, 1.2, 1), vec(1.3, 1.2, 1), vec(2.3, 1.2, 2.5), vec(3.5, 1.2, 1)];

function overlooksQuay({ world, space }: Simulation, person: string): boolean {
  const eyes = eyesOf(world, world.named(person));
  return SAFE_GROUND.some((point) => !space.ray(eyes, point, ({ opaque }) => opaque));
}

test('left alone for twenty minutes, nobody is stirred, stuck or in sight of the start, and nothing burns', async () => {
  const stirred = new Set<string>();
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
      if (game.evaluate(get(person, 'Alert.meter')) !== 0) stirred.add(person);
      if (overlooksQuay(game, person)) overlooking.add(person);
    }
  });

  expect([[...stirred], [...overlooking], [...fires]]).toEqual([[], [], [0]]);
  const waypoints = Object.keys(WITHOUT_START).filter((id) => WITHOUT_START[id].is === 'Waypoint');
  expect(visited).toEqual(new Set(waypoints));
  // Each is his longest wait, and the walk after it.
  for (const [person, seconds] of Object.entries({ watchman: 20, porter: 25, servant: 40 })) {
    const legs = arrivals[person].map((arrived, index, all) => (all.at(index + 1) ?? tick) - arrived);
    expect(Math.max(...legs), person).toBeLessThan(toTicks(seconds));
  }
}, 300_000);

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

test('he dives off the jetty for the goblet, and gets out by the ladder', async () => {
  await play(CHANDLERY, [
    { walkTo: [4.2, 0, 16.2] },
    { lookAt: [9, 1.66, 16.2] },
    { hold: ['forward'], for: 0.7 },
    until(get('$player', 'Gait.swimming'), 2),
    { hold: ['crouch'], for: 1.5 },
    ...use('sunkenGoblet'),
    equal(get('$player', 'Takings.loot'), 60),
    { hold: ['jump'], for: 1 },
    { lookAt: [4.6, -0.2, 15.2] },
    { hold: ['forward'], for: 3.5 },
    near(y(), 0),
  ]);
});
