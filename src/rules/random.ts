import type { World} from '../ecs/index.ts';
import { type Entity } from '../ecs/index.ts';
import { Globals, globalsOf } from './globals.ts';
import type { Context } from './stage.ts';

function stir(state: number, word: number): number {
  const mixed = Math.imul(state ^ word, 0x2c1b3c6d);
  const folded = Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39);
  return folded ^ (folded >>> 15);
}

export function saltOf(text: string): number {
  let salt = text.length;
  for (let index = 0; index < text.length; index++) salt = stir(salt, text.charCodeAt(index));
  return salt;
}

/**
 * A number from 0 up to 1, fixed by the seed, the tick, who asks and for what. Chance keeps no state,
 * so looking at it in the console changes nothing, and one guard's dice never disturb another's.
 */
export function roll(world: World, asker: Entity, salt: number): number {
  const globals = globalsOf(world);
  const serial = world.exists(asker) ? world.entities.serial(asker) : 0;
  const words = [world.get(globals, Globals.seed), world.get(globals, Globals.tick), serial, salt];
  return (words.reduce(stir, 0x51ed270b) >>> 0) / 0x1_0000_0000;
}

/** The dice of one place in a file. They differ with `$self` and `$it`. */
export function rollAt(path: readonly (string | number)[]): (context: Context) => number {
  const salt = saltOf(path.join());
  return ({ stage: { world }, self, it }) =>
    roll(world, self, salt + (world.exists(it) ? world.entities.serial(it) : 0));
}
