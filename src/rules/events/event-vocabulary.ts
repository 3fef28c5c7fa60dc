import * as arg from '../language/args.ts';
import { numeric } from '../language/expressions.ts';
import { defineOperator, type Words } from '../language/vocabulary.ts';
import { FLOW_EFFECTS, Timer } from './control-flow.ts';
import { EventState, eventRunCount } from './event-queue.ts';
import { Question, askEffect } from './questions.ts';
import { Concerns, Suspended } from './suspended.ts';
import { TRIGGERS } from './triggers.ts';

export const eventVocabulary: Words = {
  privateProperties: [EventState, Suspended, Timer, Question],
  flavors: [Concerns],
  triggers: TRIGGERS,
  effects: [...FLOW_EFFECTS, askEffect],
  operators: [
    defineOperator({
      name: 'ran',
      help: "How many times the event's effects have run.",
      args: [arg.named('events')],
      build: ([key]) => numeric(({ stage }) => eventRunCount(stage.world, key)),
    }),
  ],
};
