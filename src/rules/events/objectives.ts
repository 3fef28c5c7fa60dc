import type { World} from '../../ecs/index.ts';
import { NOBODY, defineProperty, field, type Field, type ReadonlyWorld, type Value } from '../../ecs/index.ts';
import { Globals, decide, globalsOf, type Difficulty } from '../globals.ts';
import * as arg from '../language/args.ts';
import { oneOf } from '../language/expressions.ts';
import { defineEffect, defineOperator, defineTrigger, type Words } from '../language/vocabulary.ts';
import type { Channel, Objective } from '../rulebook.ts';
import { contextOf, type Context, type ReadonlyStage, type Stage } from '../stage.ts';
import { announce } from './channels.ts';

const STATES = ['open', 'done', 'failed', 'cancelled'] as const;
type State = (typeof STATES)[number];

const Progress = defineProperty({
  name: 'ObjectiveState',
  help: 'Of an objective that has changed, on an entity that has no type.',
  inherited: false,
  fields: {
    state: field.choice(STATES, 'How it stands.'),
    revealed: field.flag(false, 'A hidden one has come to light.'),
    settled: field.flag(false, 'An effect has set its state, and it is judged no more.'),
  },
});

const CHANGED: Channel<{ readonly key: string; readonly state: State }> = {};

const idOf = (key: string): string => `$objective:${key}`;
const read = <T extends Value>(world: ReadonlyWorld, key: string, part: Field<T>): T =>
  world.get(world.named(idOf(key)), part);

function write<T extends Value>(world: World, key: string, part: Field<T>, value: T): void {
  world.set(world.named(idOf(key)) || world.create(NOBODY, idOf(key)), part, value);
}

function change(context: Context, key: string, state: State): void {
  const { world, player } = context.stage;
  if (read(world, key, Progress.state) === state) return;
  write(world, key, Progress.state, state);
  if (state !== 'cancelled') write(world, key, Progress.revealed, true);
  announce(context, CHANGED, player, { key, state });
}

type Reader = Pick<ReadonlyStage, 'world' | 'rules'>;

function inForce({ world, rules }: Reader, difficulty = world.get(globalsOf(world), Globals.difficulty)): Objective[] {
  return rules.objectives.filter(({ difficulties }) => difficulties.includes(difficulty));
}

export interface Standing {
  readonly key: string;
  readonly text: string;
  readonly optional: boolean;
  /** It only forbids something, and so stays open until the mission is won. */
  readonly isRule: boolean;
  readonly state: State;
}

/** Those that the player knows of, in their order. @param difficulty For a briefing, before the game has one. */
export function objectivesOf(stage: Reader, difficulty?: Difficulty): Standing[] {
  return inForce(stage, difficulty)
    .filter(({ key, hidden }) => !hidden || read(stage.world, key, Progress.revealed))
    .map(({ key, text, optional, goal }) => ({
      key,
      text,
      optional,
      isRule: !goal,
      state: read(stage.world, key, Progress.state),
    }));
}

function goalsLeft(stage: Reader): Objective[] {
  return inForce(stage).filter(
    ({ key, optional, goal }) => !optional && goal && read(stage.world, key, Progress.state) === 'open',
  );
}

/** The player is never left with nothing to do but what he has not been told. */
function revealWhatIsNext(stage: Stage): void {
  const left = goalsLeft(stage);
  const next = left.every(({ final }) => final) ? left : left.filter(({ final }) => !final);
  const isSecret = ({ key, hidden }: Objective): boolean => hidden && !read(stage.world, key, Progress.revealed);
  if (next.length > 0 && next.every(isSecret)) write(stage.world, next[0].key, Progress.revealed, true);
}

export function judgeObjectives(stage: Stage): void {
  const { world } = stage;
  if (stage.rules.objectives.length === 0 || world.get(globalsOf(world), Globals.outcome) !== 'playing') return;
  const context = contextOf(stage, stage.player);
  const stateOf = ({ key }: Objective): State => read(world, key, Progress.state);
  const judge = (objective: Objective, mayBeDone: boolean): void => {
    const { key, goal, failure, irreversible } = objective;
    const state = stateOf(objective);
    if (read(world, key, Progress.settled) || state === 'failed' || (state === 'done' && irreversible)) return;
    const asked = contextOf(stage, stage.player);
    const verdict = failure(asked) ? 'failed' : mayBeDone && goal?.(asked) ? 'done' : 'open';
    // A test that was cut short must not win or lose the mission.
    if (!asked.cause.chain.overBudget) change(context, key, verdict);
  };
  const all = inForce(stage);
  for (const objective of all) if (!objective.final) judge(objective, true);
  const isLast = goalsLeft(stage).every(({ final }) => final);
  for (const objective of all) if (objective.final) judge(objective, isLast);
}

/** Loses the mission if a required objective has failed, and wins it if every required goal is reached. */
export function concludeObjectives(stage: Stage): void {
  const { world } = stage;
  const stateOf = ({ key }: Objective): State => read(world, key, Progress.state);
  const all = inForce(stage);
  if (all.length === 0) return;
  revealWhatIsNext(stage);
  const required = all.filter(({ optional }) => !optional);
  const goals = required.filter((each) => each.goal && stateOf(each) !== 'cancelled');
  if (required.some((each) => stateOf(each) === 'failed')) decide(world, 'lost');
  else if (goals.length > 0 && goals.every((each) => stateOf(each) === 'done')) decide(world, 'won');
  if (world.get(globalsOf(world), Globals.outcome) !== 'won') return;
  for (const rule of all) if (!rule.goal && stateOf(rule) === 'open') write(world, rule.key, Progress.state, 'done');
}

export const objectiveVocabulary: Words = {
  privateProperties: [Progress],
  operators: [
    defineOperator({
      name: 'objective',
      help: 'How an objective stands: "open", "done", "failed" or "cancelled".',
      args: [arg.named('objectives')],
      build: ([key]) => oneOf(STATES, ({ stage }) => read(stage.world, key, Progress.state)),
    }),
  ],
  effects: [
    defineEffect({
      name: 'objective',
      help: 'Reveals a hidden objective; or, with `state`, settles it for good.',
      needsNoTarget: true,
      args: { name: arg.named('objectives'), state: arg.optional(arg.choice('done', 'failed', 'cancelled')) },
      build:
        ({ name, state }) =>
        (context) => {
          write(context.stage.world, name, state ? Progress.settled : Progress.revealed, true);
          if (state) change(context, name, state);
        },
    }),
  ],
  triggers: [
    defineTrigger({
      name: 'objective',
      help: 'An objective comes to a state.',
      channel: CHANGED,
      args: { name: arg.named('objectives'), state: arg.withDefault(arg.choice(...STATES), 'done') },
      build: ({ name, state }) => ({ matches: (_, changed) => changed.key === name && changed.state === state }),
    }),
  ],
};
