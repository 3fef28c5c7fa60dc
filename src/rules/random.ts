import type { World } from '../ecs/index.ts';
import { type Entity } from '../ecs/index.ts';
import { Globals, globalsOf } from './globals.ts';
import type { Context } from './stage.ts';

function mixWord(state: number, word: number): number {
  const mixed = Math.imul(state ^ word, 0x2c1b3c6d);
  const folded = Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39);
  return folded ^ (folded >>> 15);
}

/** Hashes a text to a salt for `roll`. */
export function saltOf(text: string): number {
  let salt = text.length;
  for (let index = 0; index < text.length; index++) salt = mixWord(salt, text.charCodeAt(index));
  return salt;
}

/** Hashes some 32-bit integers to a number from 0 up to 1. */
export const hashWords = (words: readonly number[]): number =>
  (words.reduce(mixWord, 0x51ed270b) >>> 0) / 0x1_0000_0000;

/**
 * A random number from 0 up to 1: a hash of the seed, the tick, the entity and the salt. The generator has no state, so
 * evaluating it in the console changes nothing, and one guard's rolls never affect another's.
 */
export function roll(world: World, entity: Entity, salt: number): number {
  const globals = globalsOf(world);
  const serial = world.exists(entity) ? world.entities.serial(entity) : 0;
  return hashWords([world.get(globals, Globals.seed), world.get(globals, Globals.tick), serial, salt]);
}

/** A random generator for one place in a file. Its values also vary with `$self` and `$it`. */
export function rollAt(path: readonly (string | number)[]): (context: Context) => number {
  const salt = saltOf(path.join());
  return ({ stage: { world }, self, it }) =>
    roll(world, self, salt + (world.exists(it) ? world.entities.serial(it) : 0));
}
