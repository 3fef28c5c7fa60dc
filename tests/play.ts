import { expect } from 'vitest';
import { disk } from '../src/cli/disk.ts';
import { checkFile } from '../src/content/check.ts';
import { formatProblem } from '../src/content/problems.ts';
import { loadScenario, playScenario } from '../src/content/scenario/scenario.ts';

export const HALL = { hall: { min: [-10, 0, -10], max: [10, 4, 10] } };

/** Two rooms, and a doorway between them at x = 6.2, z = 3. */
export const TWO_ROOMS = {
  west: { min: [0, 0, 0], max: [6, 3, 6] },
  doorway: { min: [6, 0, 2.5], max: [6.4, 2.1, 3.5] },
  east: { min: [6.4, 0, 0], max: [12.4, 3, 6] },
};

/** Files held in memory, as text, bytes or values, over the real stock library. */
export function filesOf(contents) {
  return {
    ...disk,
    async read(path) {
      const content = contents[path];
      if (content === undefined) throw new Error('no such file');
      if (content instanceof Uint8Array) return content;
      return new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content, null, 1));
    },
  };
}

export async function problemsIn(content, others = {}) {
  return (await checkFile(filesOf({ 'level.json': content, ...others }), 'level.json')).map(formatProblem);
}

/** Plays steps on a level, in a hall unless it has rooms, and returns the game. A step that fails fails the test. */
export async function play(level, steps = [], onTick = (_game) => {}, keys = {}) {
  const files = filesOf({ 'test.json': { format: 1, level: { format: 1, rooms: HALL, ...level }, steps, ...keys } });
  const { value, problems } = await loadScenario(files, 'test.json');
  expect(problems.filter(({ severity }) => severity === 'error').map(formatProblem)).toEqual([]);
  const { game, failure } = playScenario(value, onTick);
  if (failure) throw new Error(failure.message);
  return game;
}

export const get = (who, field) => ['get', who, field];
export const is = (who, type) => ['is', who, type];
export const not = (test) => ['not', test];
export const alert = (who) => ['alert', who];
export const [x, y, z] = ['x', 'y', 'z'].map(
  (axis) =>
    (who = '$player') =>
      get(who, `Position.${axis}`),
);
export const health = (who = '$player') => get(who, 'Health.points');
export const equal = (a, b) => ({ expect: ['==', a, b] });
export const near = (a, b, tolerance = 0.02) => ({ expect: ['near', a, b, tolerance] });
export const until = (test, within) => ({ until: test, within });
export const start = (at, yaw = 0) => ({ is: 'PlayerStart', at, yaw });
export const use = (target) => [{ lookAt: target }, { press: 'use' }];
export const take = (type) => [{ do: 'give', type }, { select: type }, { wait: 1 }];
export const shoot = (type, target) => [...take(type), { lookAt: target }, { hold: ['attack'], for: 1 }, { wait: 0.5 }];
export const stimulate = (target, stimulus, intensity = 10) => ({ do: 'stimulate', target, stimulus, intensity });
