import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { wake } from '../../space/physics/properties.ts';
import { place } from '../../space/placement.ts';
import { ZERO } from '../../space/vector.ts';
import { Carries } from '../hands/properties.ts';
import { takeOut } from '../inventory/inventory.ts';
import { Gait, Head, Intent, StandsOn, Underfoot, Walker } from './properties.ts';

export const walkerWords: Words = {
  properties: [Walker, Head, Gait, Intent, Underfoot],
  flavors: [StandsOn],
  effects: [
    defineEffect({
      name: 'move',
      help: 'Puts the target somewhere else, out of any hands or inventory.',
      args: { at: arg.place },
      build:
        ({ at }) =>
        (context, target) => {
          const { world } = context.stage;
          const point = at(context);
          if (!point) return;
          takeOut(world, target);
          world.links(Carries).removeTo(target);
          place(world, target, point);
          wake(world, target);
          if (world.has(target, Gait)) world.add(target, Gait, ZERO);
        },
    }),
  ],
};
