import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { pickUp } from './carrying.ts';
import { Carries, Focus, Grip, Hands, Tool, Wields } from './properties.ts';

export const handWords: Words = {
  properties: [Hands, Grip, Tool],
  flavors: [Wields, Carries, Focus],
  effects: [
    defineEffect({
      name: 'carry',
      help: 'Someone picks up the target, a prop, if he is strong enough and does not stand on it.',
      args: { by: arg.withDefault(arg.who, '$source') },
      build:
        ({ by }) =>
        (context, prop) =>
          pickUp(context.stage, by(context), prop),
    }),
  ],
};
