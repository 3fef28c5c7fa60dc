import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { pickUp } from './carrying.ts';
import { beginPicking } from './lockpicking.ts';
import { Focus, Grasps, Hands, Picks, Reads, Writing } from './properties.ts';

export const interactionVocabulary: Words = {
  properties: [Hands, Writing],
  flavors: [Focus, Grasps, Reads, Picks],
  effects: [
    defineEffect({
      name: 'read',
      help: "Opens the target's `Writing` for the character `by` to read.",
      args: { by: arg.withDefault(arg.who, '$source') },
      build:
        ({ by }) =>
        (context, page) =>
          void context.stage.world.links(Reads).add(by(context), page),
    }),
    defineEffect({
      name: 'pick',
      help: "The character `by` starts to pick the target's `Lock`. At each attempt the lock gets `Picked`, with an intensity of 0 for a miss, 1 for a pin, and 2 for the last pin.",
      args: { by: arg.who },
      build:
        ({ by }) =>
        (context, lock) =>
          beginPicking(context.stage, by(context), lock),
    }),
    defineEffect({
      name: 'carry',
      help: 'The character `by` picks up the target. The target must be a helpless person, or a prop or a `Portable` thing that the character can lift and is not standing on.',
      args: { by: arg.withDefault(arg.who, '$source') },
      build:
        ({ by }) =>
        (context, prop) =>
          pickUp(context.stage, by(context), prop),
    }),
  ],
};
