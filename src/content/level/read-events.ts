import { triggers } from '../../rules/events/compile-trigger.ts';
import type { EventDispatcher } from '../../rules/events/event-dispatcher.ts';
import { queueEvent } from '../../rules/events/event-queue.ts';
import * as arg from '../../rules/language/args.ts';
import { effects } from '../../rules/language/compile-effect.ts';
import type { Keys } from '../../rules/language/form.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import type { Catalogue } from './catalogue.ts';
import { VALUE_FORM, aboutArg, optionalKey, tableForm } from './key-builders.ts';
import { siteOfEvent } from './own-variables.ts';

const EVENT_ARGS = {
  about: aboutArg,
  when: arg.explained('The triggers that start the event. Any one is enough, and its subject is `$self`.', triggers),
  if: arg.explained('The event runs only if this is true.', arg.withDefault(arg.boolean, true)),
  once: arg.explained('Whether the event runs at most once.', arg.withDefault(arg.flag, false)),
  effects: arg.explained('The effects to run, in order.', effects),
};

/** `gatherVariables` reads these. */
const VARIABLE_KEYS: Keys = {
  vars: optionalKey(tableForm(VALUE_FORM), 'Name → initial value, for variables that only this event sees.'),
};

export const EVENT_KEYS: Keys = { ...EVENT_ARGS, ...VARIABLE_KEYS };

/** Compiles each event, and registers it with the dispatcher for its triggers. */
export function readEvents(catalogue: Catalogue, listeners: EventDispatcher): void {
  for (const definition of catalogue.definitions('events')) {
    const { key, name, written } = definition;
    const site = siteOfEvent(catalogue, definition);
    site.attempt(() => {
      const keys = site.record(written, 'an event, with "when" and "effects"');
      if (keys.vars !== undefined) site.at('vars').record(keys.vars, 'name → initial value');
      const args = compileArgs(EVENT_ARGS, keys, site, Object.keys(VARIABLE_KEYS));
      const event = { key, name, once: args.once, test: args.if.evaluate, effect: args.effects };
      listeners.listen(args.when, (context) => queueEvent(event, context));
    });
  }
}
