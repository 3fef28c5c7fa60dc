import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { ZERO } from '../../space/math/vector.ts';
import { wake } from '../../space/physics/properties.ts';
import { place } from '../../space/placement.ts';
import { Gait } from '../core/character.ts';
import { Carries } from '../core/possession.ts';
import { detachItem } from '../inventory/inventory.ts';
import { Breath, Climbable, Clings, Mantle, Slick, Tread } from './properties.ts';
import { Rides, leaveGround } from './riding.ts';

export const locomotionVocabulary: Words = {
  properties: [Mantle, Climbable, Breath, Tread, Slick],
  flavors: [Clings, Rides],
  effects: [
    defineEffect({
      name: 'move',
      help: 'Teleports the target to a place, taking it out of any hands or inventory.',
      args: { at: arg.position },
      build:
        ({ at }) =>
        (context, target) => {
          const { world } = context.stage;
          const point = at(context);
          if (!point) return;
          detachItem(world, target);
          world.links(Carries).removeTo(target);
          place(world, target, point);
          wake(world, target);
          world.remove(target, Mantle);
          leaveGround(world, target);
          if (world.has(target, Gait)) world.add(target, Gait, ZERO);
        },
    }),
  ],
};
