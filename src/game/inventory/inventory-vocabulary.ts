import { NOBODY } from '../../ecs/index.ts';
import { spendWork } from '../../rules/budget.ts';
import { dispatchTriggers } from '../../rules/events/channels.ts';
import * as arg from '../../rules/language/args.ts';
import { numeric } from '../../rules/language/expressions.ts';
import { defineEffect, defineOperator, defineTrigger, type Words } from '../../rules/language/vocabulary.ts';
import { spawn } from '../../rules/objects.ts';
import type { EventChannel } from '../../rules/rulebook.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Contains } from '../core/possession.ts';
import { consume, countOf, inventoryOf, stow } from './inventory.ts';
import { Stack } from './properties.ts';

const TAKEN: EventChannel<undefined> = {};

export const inventoryVocabulary: Words = {
  properties: [Stack],
  operators: [
    defineOperator({
      name: 'carried',
      help: "How many items of a type are in the entity's inventory.",
      args: [arg.who, arg.type()],
      build: ([who, type]) => numeric((context) => countOf(context.stage.world, who(context), type)),
    }),
  ],
  triggers: [
    defineTrigger({
      name: 'taken',
      help: 'An item is put into an inventory. `$source` is the holder of the inventory.',
      channel: TAKEN,
      args: {},
      build: () => ({ matches: () => true }),
    }),
  ],
  effects: [
    defineEffect({
      name: 'give',
      help: "Puts new items into the target's inventory.",
      args: { type: arg.type('Object'), count: arg.withDefault(arg.number, 1) },
      build:
        ({ type, count }, site) =>
        (context, holder) => {
          const { world } = context.stage;
          let left = Math.min(Math.floor(count.evaluate(context)), Stack.count.max ?? Infinity);
          while (left > 0 && spendWork(context, COST.candidate * inventoryOf(world, holder).length, site.path)) {
            const item = spawn(context, type);
            if (item === NOBODY) return;
            const given = world.has(item, Stack) ? left : 1;
            if (world.has(item, Stack)) world.set(item, Stack.count, given);
            stow(world, holder, item);
            left -= given;
          }
        },
    }),
    defineEffect({
      name: 'stow',
      help: 'Moves the target into the inventory of `into`.',
      args: { into: arg.withDefault(arg.who, '$source') },
      build:
        ({ into }) =>
        (context, item) => {
          const { world } = context.stage;
          const holder = into(context);
          if (world.exists(holder) && holder !== item && world.links(Contains).origin(item) !== holder)
            dispatchTriggers({ ...context, source: holder }, TAKEN, item, undefined);
          stow(world, holder, item);
        },
    }),
    defineEffect({
      name: 'consume',
      help: "Uses up one item of the target's `Stack`. The target is destroyed with the last one.",
      args: {},
      build:
        () =>
        ({ stage }, item) =>
          consume(stage.world, item),
    }),
  ],
};
