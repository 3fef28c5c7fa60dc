import { NOBODY } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { spawn } from '../../rules/objects.ts';
import type { Body } from '../../space/collision/body.ts';
import { clamp } from '../../space/math/scalar.ts';
import { raise } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { Scale, Shape } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { Liquid } from '../core/surfaces.ts';
import { Lifetime, Spreads, Trail } from './properties.ts';

/**
 * Metres above the target's middle at which the ray starts, so that a target on or just inside the floor still finds
 * it.
 */
const RAY_OFFSET = 0.02;

export const fluidVocabulary: Words = {
  properties: [Spreads, Lifetime, Trail],
  effects: [
    defineEffect({
      name: 'drop',
      help: 'Spawns an entity on the ground below the target, if there is ground `within` so many metres and it is not deep water. If the entity `Spreads`, it spreads to `count` entities in all. With `stretch`, it is scaled to reach from the ground, or from `within` metres down, up to the target.',
      args: {
        type: arg.type('Object'),
        within: arg.withDefault(arg.constant(0.1, 100), 10),
        stretch: arg.withDefault(arg.flag, false),
        count: arg.optional(arg.number),
      },
      build:
        ({ type, within, stretch, count }) =>
        (context, target) => {
          const { world, space } = context.stage;
          const middle = space.bodies.of(target)?.middle;
          if (!middle) return;
          const top = space.ray(middle, raise(middle, RAY_OFFSET)) ? middle : raise(middle, RAY_OFFSET);
          const isGround = ({ solid, entity }: Body): boolean =>
            entity !== target &&
            (world.has(entity, Liquid) ? !stretch : solid && !world.has(entity, Walker) && !world.has(entity, Physics));
          const ground = space.ray(top, raise(top, -within), isGround);
          const foot = ground?.point ?? (stretch ? raise(top, -within) : undefined);
          if (!foot || world.has(ground?.entity ?? NOBODY, Liquid)) return;
          const dropped = spawn(context, type, foot);
          if (stretch)
            world.set(dropped, Scale.y, Math.max(0.01, (middle.y - foot.y) / world.get(dropped, Shape.height)));
          if (count && world.has(dropped, Spreads))
            world.set(dropped, Spreads.left, clamp(count.evaluate(context) - 1 || 0, 0, Spreads.left.max ?? 0));
        },
    }),
  ],
};
