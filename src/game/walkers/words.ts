import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { wake } from '../../space/physics/properties.ts';
import { place } from '../../space/placement.ts';
import { ZERO } from '../../space/vector.ts';
import { Carries } from '../hands/properties.ts';
import { takeOut } from '../inventory/inventory.ts';
import {
  Breath,
  Climbable,
  Clings,
  Gait,
  Head,
  Intent,
  Lean,
  Liquid,
  Mantle,
  Slick,
  StandsOn,
  Tread,
  Underfoot,
  Walker,
} from './properties.ts';

export const walkerWords: Words = {
  properties: [Walker, Head, Gait, Intent, Underfoot, Lean, Mantle, Climbable, Liquid, Breath, Tread, Slick],
  flavors: [StandsOn, Clings],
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
          world.remove(target, Mantle);
          if (world.has(target, Gait)) world.add(target, Gait, ZERO);
        },
    }),
  ],
};
