import { toTicks } from '../../space/math/time.ts';
import * as arg from '../language/args.ts';
import { defineTrigger, type Trigger } from '../language/vocabulary.ts';
import {
  COMMAND_TYPED,
  DESTROYED,
  HAPPENED,
  LINEAGE_CHANGED,
  SPAWNED,
  STIMULATED,
  TICKED,
  VARIABLE_CHANGED,
} from './channels.ts';

const ALWAYS = { matches: (): boolean => true };

const seconds = arg.constant(0, 1e6);

export const TRIGGERS: readonly Trigger[] = [
  defineTrigger({
    name: 'start',
    help: 'The first tick.',
    channel: TICKED,
    args: {},
    build: () => ({ matches: (_, tick) => tick === 1 }),
  }),
  defineTrigger({
    name: 'time',
    help: 'Fires `at` so many seconds of play, and then repeats `every` so many seconds if that is given. With `every` alone, it first fires after one period.',
    channel: TICKED,
    args: { at: arg.optional(seconds), every: arg.optional(seconds) },
    build({ at, every }, site) {
      const first = Math.max(1, toTicks(at ?? every ?? site.fail('A "time" trigger needs "at" or "every".')));
      const period = every === undefined ? Infinity : Math.max(1, toTicks(every));
      return { matches: (_, tick) => tick >= first && (tick - first) % period === 0 };
    },
  }),
  defineTrigger({
    name: 'var',
    help: "A variable's value changes.",
    channel: VARIABLE_CHANGED,
    args: { name: arg.named('vars') },
    build: ({ name }) => ({ matches: (_, key) => key === name }),
  }),
  defineTrigger({
    name: 'command',
    help: 'The name is typed at the console, or given by a scenario.',
    channel: COMMAND_TYPED,
    args: { name: arg.words },
    build: ({ name }) => ({ matches: (_, typed) => typed === name }),
  }),
  defineTrigger({
    name: 'happened',
    help: 'A happening is recorded in the chronicle. Only an event can use this trigger.',
    channel: HAPPENED,
    args: { what: arg.named('happenings') },
    build: ({ what }) => ({ matches: (_, key) => key === what }),
  }),
  defineTrigger({
    name: 'added',
    help: 'An entity gains a metaproperty, or a subtype of it.',
    channel: LINEAGE_CHANGED,
    args: { meta: arg.type('Meta') },
    build: ({ meta }) => ({
      matches: ({ stage, self }, before) => !before.includes(meta) && stage.world.is(self, meta),
    }),
  }),
  defineTrigger({
    name: 'removed',
    help: 'An entity loses a metaproperty.',
    channel: LINEAGE_CHANGED,
    args: { meta: arg.type('Meta') },
    build: ({ meta }) => ({
      matches: ({ stage, self }, before) => before.includes(meta) && !stage.world.is(self, meta),
    }),
  }),
  defineTrigger({
    name: 'stimulated',
    help: 'A stimulus reaches an entity. `$source` and `["intensity"]` are those of the delivery.',
    channel: STIMULATED,
    args: { stimulus: arg.type('Stimulus', 'Meta') },
    build: ({ stimulus }) => ({ stimulus, matches: ({ stage }, arrived) => stage.world.is(arrived, stimulus) }),
  }),
  defineTrigger({
    name: 'spawned',
    help: 'An entity appears in the world during play.',
    channel: SPAWNED,
    args: {},
    build: () => ALWAYS,
  }),
  defineTrigger({
    name: 'destroyed',
    help: 'An entity is destroyed by an effect, or at the end of its `Lifetime`.',
    channel: DESTROYED,
    args: {},
    build: () => ALWAYS,
  }),
];
