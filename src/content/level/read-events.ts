import { schedule } from '../../rules/events/agenda.ts';
import { triggers } from '../../rules/events/compile-trigger.ts';
import type { EventDispatcher } from '../../rules/events/event-dispatcher.ts';
import * as arg from '../../rules/language/args.ts';
import { effects } from '../../rules/language/compile-effect.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import type { Catalogue } from './catalogue.ts';
import { siteOfEvent } from './own-variables.ts';

export const EVENT_ARGS = {
  about: arg.optional(arg.words),
  when: triggers,
  if: arg.withDefault(arg.boolean, true),
  once: arg.withDefault(arg.flag, false),
  effects,
};

export function readEvents(catalogue: Catalogue, listeners: EventDispatcher): void {
  for (const definition of catalogue.definitions('events')) {
    const { key, name, written } = definition;
    const site = siteOfEvent(catalogue, definition);
    site.attempt(() => {
      const keys = site.record(written, 'an event, with "when" and "effects"');
      if (keys.vars !== undefined) site.at('vars').record(keys.vars, 'name → first value');
      const args = compileArgs(EVENT_ARGS, keys, site, ['vars']);
      const event = { key, name, once: args.once, test: args.if.evaluate, effect: args.effects };
      listeners.listen(args.when, (context) => schedule(event, context));
    });
  }
}
