import { defineProperty, field, type Entity, type Field, type Value, type World } from '../ecs/index.ts';
import { GLOBALS_ID } from './names.ts';
import type { Context } from './stage.ts';

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

export const Globals = defineProperty({
  name: 'Globals',
  help: 'What belongs to the whole game. One entity, which has no type, holds it.',
  storage: 'packed',
  inherited: false,
  fields: {
    tick: field.amount(0, 'ticks', 'How many ticks have begun.'),
    seed: field.number(0, 'What chance is made from.'),
    causes: field.amount(0, '', 'How many first causes have outlived their tick.'),
    happenings: field.amount(0, '', 'How many entries the chronicle has ever had.'),
    workDebt: field.amount(0, '', 'The work that recent ticks did beyond their budget.'),
    difficulty: field.choice(DIFFICULTIES, 'What was chosen at the start.'),
    outcome: field.choice(['playing', 'won', 'lost'], 'How the mission stands.'),
  },
});

export const Variable = defineProperty({
  name: 'Variable',
  help: "One of the level's variables, on an entity that has no type. It uses the field of its kind.",
  inherited: false,
  fields: {
    number: field.number(0, 'A number.'),
    boolean: field.flag(false, 'A boolean.'),
    text: field.text('', 'A text.'),
  },
});

export function globalsOf(world: World): Entity {
  return world.named(GLOBALS_ID);
}

/** The first outcome stands. */
export function decide(world: World, outcome: 'won' | 'lost'): void {
  const globals = globalsOf(world);
  if (world.get(globals, Globals.outcome) === 'playing') world.set(globals, Globals.outcome, outcome);
}

/** Where a variable is kept. */
export interface VariableSlot {
  /** Of the entity that keeps it; none if each entity has its own. */
  readonly id: string | undefined;
  readonly field: Field;
}

export function variableSlot(key: string, first: Value): VariableSlot & { readonly id: string } {
  const slot =
    typeof first === 'number' ? Variable.number : typeof first === 'string' ? Variable.text : Variable.boolean;
  return { id: `$var:${key}`, field: slot };
}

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
