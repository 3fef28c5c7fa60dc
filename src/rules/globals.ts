import {
  defineProperty,
  field,
  type Entity,
  type Field,
  type ReadonlyWorld,
  type Value,
  type World,
} from '../ecs/index.ts';
import { GLOBALS_ID } from './names.ts';

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

export const Globals = defineProperty({
  name: 'Globals',
  help: 'State that belongs to the whole game. One entity, which has no type, holds it.',
  storage: 'packed',
  inherited: false,
  fields: {
    tick: field.amount(0, 'ticks', 'How many ticks have begun.'),
    seed: field.number(0, 'The seed of all random numbers.'),
    causes: field.amount(0, '', 'How many first causes have outlived their tick.'),
    happenings: field.amount(0, '', 'How many entries the chronicle has ever had.'),
    workDebt: field.amount(0, '', 'The work that recent ticks did beyond their budget.'),
    difficulty: field.choice(DIFFICULTIES, 'The difficulty that was chosen at the start.'),
    outcome: field.choice(['playing', 'won', 'lost'], 'Whether the mission is in play, won or lost.'),
  },
});

export const Variable = defineProperty({
  name: 'Variable',
  help: "One of the level's variables, on an entity that has no type. Only the field that matches the variable's kind is used.",
  inherited: false,
  fields: {
    number: field.number(0, 'A number.'),
    boolean: field.flag(false, 'A boolean.'),
    text: field.text('', 'A text.'),
  },
});

export function globalsOf(world: ReadonlyWorld): Entity {
  return world.named(GLOBALS_ID);
}

/** Ends the mission, unless it already has an outcome. */
export function setOutcome(world: World, outcome: 'won' | 'lost'): void {
  const globals = globalsOf(world);
  if (world.get(globals, Globals.outcome) === 'playing') world.set(globals, Globals.outcome, outcome);
}

/** Where a variable is kept. */
export interface VariableSlot {
  /** The id of the entity that holds the value; undefined if each entity has its own value. */
  readonly id: string | undefined;
  readonly field: Field;
}

export function variableSlot(key: string, first: Value): VariableSlot & { readonly id: string } {
  const slot =
    typeof first === 'number' ? Variable.number : typeof first === 'string' ? Variable.text : Variable.boolean;
  return { id: `$var:${key}`, field: slot };
}
