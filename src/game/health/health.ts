import { defineProperty, field } from '../../ecs/index.ts';
import { recordInstigator } from '../../rules/blame.ts';
import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { applyMeta } from '../../rules/objects.ts';
import { clamp } from '../../space/math/scalar.ts';

export const Health = defineProperty({
  name: 'Health',
  help: 'How much damage the entity can take.',
  storage: 'packed',
  fields: {
    points: field.amount(100, '', 'The points that are left.'),
    max: field.amount(100, '', 'The most points that healing can restore it to.'),
  },
});

export const healthVocabulary: Words = {
  properties: [Health],
  effects: [
    defineEffect({
      name: 'damage',
      help: "Subtracts `amount` from the target's `Health.points`. At 0 the target gets `Dead`. A negative amount heals, unless the target is dead.",
      args: { amount: arg.withDefault(arg.number, ['intensity']) },
      build:
        ({ amount }) =>
        (context, target) => {
          const { world, rules } = context.stage;
          const harm = amount.evaluate(context) || 0;
          if (!world.has(target, Health) || (harm < 0 && world.is(target, rules.types.Dead))) return;
          const { points, max } = world.read(target, Health);
          const left = clamp(points - harm, 0, Math.max(points, max));
          world.set(target, Health.points, left);
          if (left < points) recordInstigator(context, target);
          if (left === 0) applyMeta(context, target, rules.types.Dead);
        },
    }),
  ],
};
