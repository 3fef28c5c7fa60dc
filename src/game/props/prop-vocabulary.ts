import { attributeToCause } from '../../rules/blame.ts';
import * as arg from '../../rules/language/args.ts';
import { numeric } from '../../rules/language/expressions.ts';
import { defineEffect, defineOperator, type Words } from '../../rules/language/vocabulary.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { atan2, clamp } from '../../space/math/scalar.ts';
import { UP, addScaled, cross, flatten, length, normalise, raise, scale, subtract } from '../../space/math/vector.ts';
import { Physics, Suspends, setPropVelocity } from '../../space/physics/properties.ts';
import { rotationOf } from '../../space/placement.ts';
import { Gait, StandsOn } from '../core/character.ts';
import { Buoyancy, Waterline } from './buoyancy.ts';
import { Portable, dislodge } from './portable.ts';

/** The limit on a push, in m/s. */
const MAX_PUSH_SPEED = 20;
/** How much a push is bent upwards, so that a target on the floor leaves it. */
const LOFT = 0.5;

export const propVocabulary: Words = {
  properties: [Buoyancy, Portable],
  privateProperties: [Waterline],
  flavors: [Suspends],
  operators: [
    defineOperator({
      name: 'speed',
      help: "The entity's speed, in m/s.",
      args: [arg.who],
      build: ([who]) => numeric((context) => length(context.stage.velocityOf(who(context)))),
    }),
    defineOperator({
      name: 'tilt',
      help: 'How far the entity leans from upright, from 0 to 180 degrees.',
      args: [arg.who],
      build: ([who]) =>
        numeric((context) => {
          const up = rotate(rotationOf(context.stage.world, who(context)), UP);
          return atan2(length(flatten(up)), up.y);
        }),
    }),
  ],
  effects: [
    defineEffect({
      name: 'push',
      help: 'Throws a prop, a `Portable` thing or a person away `from` a place, at `speed` m/s.',
      args: { speed: arg.number, from: arg.withDefault(arg.position, '$source') },
      build:
        ({ speed, from }) =>
        (context, target) => {
          const { world, space } = context.stage;
          const middle = space.bodies.of(target)?.middle;
          if (!middle) return;
          dislodge(context, target);
          const direction = normalise(raise(normalise(subtract(middle, from(context) ?? middle)), LOFT));
          const push = clamp(speed.evaluate(context) || 0, 0, MAX_PUSH_SPEED);
          const velocity = addScaled(context.stage.velocityOf(target), direction, push);
          if (world.has(target, Gait)) {
            world.add(target, Gait, { ...velocity, grounded: false });
            world.links(StandsOn).removeFrom(target);
          } else if (world.has(target, Physics))
            setPropVelocity(world, target, velocity, scale(cross(UP, direction), push / 2));
          attributeToCause(context, target);
        },
    }),
  ],
};
