import * as arg from '../language/args.ts';
import { defineTrigger, type Trigger } from '../language/vocabulary.ts';
import { ALTERED, DESTROYED, SPAWNED, STIMULATED } from './channels.ts';

const ALWAYS = { matches: (): boolean => true };

export const TRIGGERS: readonly Trigger[] = [
  defineTrigger({
    name: 'added',
    help: 'An entity gains a metaproperty, or a subtype of it.',
    channel: ALTERED,
    args: { meta: arg.type('Meta') },
    build: ({ meta }) => ({
      matches: ({ stage, self }, before) => !before.members.has(meta) && stage.world.is(self, meta),
    }),
  }),
  defineTrigger({
    name: 'removed',
    help: 'An entity loses a metaproperty.',
    channel: ALTERED,
    args: { meta: arg.type('Meta') },
    build: ({ meta }) => ({
      matches: ({ stage, self }, before) => before.members.has(meta) && !stage.world.is(self, meta),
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
    help: 'An effect or its lifetime does away with an entity.',
    channel: DESTROYED,
    args: {},
    build: () => ALWAYS,
  }),
];
