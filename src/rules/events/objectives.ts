import type { World } from '../../ecs/index.ts';
import { NOBODY, defineProperty, field, type Field, type ReadonlyWorld, type Value } from '../../ecs/index.ts';
import { Globals, globalsOf, setOutcome, type Difficulty } from '../globals.ts';
import * as arg from '../language/args.ts';
import { oneOf } from '../language/expressions.ts';
import { defineEffect, defineOperator, defineTrigger, type Words } from '../language/vocabulary.ts';
import type { EventChannel, Objective } from '../rulebook.ts';
import { contextOf, type Context, type ReadonlyStage, type Stage } from '../stage.ts';
import { dispatchTriggers } from './channels.ts';

const STATES = ['open', 'done', 'failed', 'cancelled'] as const;
type State = (typeof STATES)[number];

const ObjectiveState = defineProperty({
  name: 'ObjectiveState',
  help: 'The state of an objective that has changed. It is kept on an entity that has no type.',
  inherited: false,
  fields: {
    state: field.choice(STATES, 'The current state.'),
    revealed: field.flag(false, 'Whether a hidden objective has been revealed.'),
    settled: field.flag(
      false,
      'Whether an effect has set the state, after which the objective is no longer evaluated.',
    ),
  },
});

const CHANGED: EventChannel<{ readonly key: string; readonly state: State }> = {};

const idOf = (key: string): string => `$objective:${key}`;
const read = <T extends Value>(world: ReadonlyWorld, key: string, part: Field<T>): T =>
  world.get(world.named(idOf(key)), part);

function write<T extends Value>(world: World, key: string, part: Field<T>, value: T): void {
  world.set(world.named(idOf(key)) || world.create(NOBODY, idOf(key)), part, value);
}

function change(context: Context, key: string, state: State): void {
  const { world, player } = context.stage;
  if (read(world, key, ObjectiveState.state) === state) return;
  write(world, key, ObjectiveState.state, state);
  if (state !== 'cancelled') write(world, key, ObjectiveState.revealed, true);
  dispatchTriggers(context, CHANGED, player, { key, state });
}

type ObjectiveReader = Pick<ReadonlyStage, 'world' | 'rules'>;

function activeObjectives(
  { world, rules }: ObjectiveReader,
  difficulty = world.get(globalsOf(world), Globals.difficulty),
): Objective[] {
  return rules.objectives.filter(({ difficulties }) => difficulties.includes(difficulty));
}

/** An objective and its current state, as the player is shown it. */
export interface ObjectiveStatus {
  readonly key: string;
  readonly text: string;
  readonly optional: boolean;
  /** The objective only forbids something, and so stays open until the mission is won. */
  readonly isRule: boolean;
  readonly state: State;
}

/**
 * The objectives that the player knows of, in the level's order.
 * @param difficulty Overrides the game's difficulty, for a briefing before one is chosen.
 */
export function objectivesOf(stage: ObjectiveReader, difficulty?: Difficulty): ObjectiveStatus[] {
  return activeObjectives(stage, difficulty)
    .filter(({ key, hidden }) => !hidden || read(stage.world, key, ObjectiveState.revealed))
    .map(({ key, text, optional, goal }) => ({
      key,
      text,
      optional,
      isRule: !goal,
      state: read(stage.world, key, ObjectiveState.state),
    }));
}

function goalsLeft(stage: ObjectiveReader): Objective[] {
  return activeObjectives(stage).filter(
    ({ key, optional, goal }) => !optional && goal && read(stage.world, key, ObjectiveState.state) === 'open',
  );
}

/** Reveals a hidden objective if all those that the player could work on next are hidden. */
function revealNextObjective(stage: Stage): void {
  const left = goalsLeft(stage);
  const next = left.every(({ final }) => final) ? left : left.filter(({ final }) => !final);
  const isSecret = ({ key, hidden }: Objective): boolean => hidden && !read(stage.world, key, ObjectiveState.revealed);
  if (next.length > 0 && next.every(isSecret)) write(stage.world, next[0].key, ObjectiveState.revealed, true);
}

/** Evaluates each objective's tests and updates its state. Final objectives are evaluated last. */
export function evaluateObjectives(stage: Stage): void {
  const { world } = stage;
  if (stage.rules.objectives.length === 0 || world.get(globalsOf(world), Globals.outcome) !== 'playing') return;
  const context = contextOf(stage, stage.player);
  const stateOf = ({ key }: Objective): State => read(world, key, ObjectiveState.state);
  const evaluate = (objective: Objective, canComplete: boolean): void => {
    const { key, goal, failure, irreversible } = objective;
    const state = stateOf(objective);
    if (read(world, key, ObjectiveState.settled) || state === 'failed' || (state === 'done' && irreversible)) return;
    const testContext = contextOf(stage, stage.player);
    const verdict = failure(testContext) ? 'failed' : canComplete && goal?.(testContext) ? 'done' : 'open';
    // A test that was cut short must not win or lose the mission.
    if (!testContext.cause.chain.overBudget) change(context, key, verdict);
  };
  const all = activeObjectives(stage);
  for (const objective of all) if (!objective.final) evaluate(objective, true);
  const isLast = goalsLeft(stage).every(({ final }) => final);
  for (const objective of all) if (objective.final) evaluate(objective, isLast);
}

/** Loses the mission if a required objective has failed, and wins it if every required goal is reached. */
export function concludeObjectives(stage: Stage): void {
  const { world } = stage;
  const stateOf = ({ key }: Objective): State => read(world, key, ObjectiveState.state);
  const all = activeObjectives(stage);
  if (all.length === 0) return;
  revealNextObjective(stage);
  const required = all.filter(({ optional }) => !optional);
  const goals = required.filter((each) => each.goal && stateOf(each) !== 'cancelled');
  if (required.some((each) => stateOf(each) === 'failed')) setOutcome(world, 'lost');
  else if (goals.length > 0 && goals.every((each) => stateOf(each) === 'done')) setOutcome(world, 'won');
  if (world.get(globalsOf(world), Globals.outcome) !== 'won') return;
  for (const rule of all)
    if (!rule.goal && stateOf(rule) === 'open') write(world, rule.key, ObjectiveState.state, 'done');
}

export const objectiveVocabulary: Words = {
  privateProperties: [ObjectiveState],
  operators: [
    defineOperator({
      name: 'objective',
      help: 'The state of an objective: "open", "done", "failed" or "cancelled".',
      args: [arg.named('objectives')],
      build: ([key]) => oneOf(STATES, ({ stage }) => read(stage.world, key, ObjectiveState.state)),
    }),
  ],
  effects: [
    defineEffect({
      name: 'objective',
      help: "Reveals a hidden objective. With `state`, it sets the objective's state permanently instead.",
      needsNoTarget: true,
      args: { name: arg.named('objectives'), state: arg.optional(arg.choice('done', 'failed', 'cancelled')) },
      build:
        ({ name, state }) =>
        (context) => {
          write(context.stage.world, name, state ? ObjectiveState.settled : ObjectiveState.revealed, true);
          if (state) change(context, name, state);
        },
    }),
  ],
  triggers: [
    defineTrigger({
      name: 'objective',
      help: 'An objective changes to the given `state`.',
      channel: CHANGED,
      args: { name: arg.named('objectives'), state: arg.withDefault(arg.choice(...STATES), 'done') },
      build: ({ name, state }) => ({ matches: (_, changed) => changed.key === name && changed.state === state }),
    }),
  ],
};
