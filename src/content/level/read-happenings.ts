import { chronicle } from '../../rules/chronicle/write.ts';
import { triggers } from '../../rules/events/compile-trigger.ts';
import type { Switchboard } from '../../rules/events/switchboard.ts';
import * as arg from '../../rules/language/args.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import type { Catalogue } from './catalogue.ts';
import { HAPPENED, announce } from '../../rules/events/channels.ts';

export const HAPPENING_ARGS = {
  when: triggers,
  if: arg.withDefault(arg.boolean, true),
  told: arg.words,
  weight: arg.withDefault(arg.constant(0, 100), 1),
};

/** Has the chronicle wait for each kind of happening. */
export function readHappenings(catalogue: Catalogue, listeners: Switchboard): void {
  for (const { key, written, site } of catalogue.definitions('happenings')) {
    site.attempt(() => {
      const keys = site.record(written, 'a happening, with "when" and "told"');
      const { when, if: test, told, weight } = compileArgs(HAPPENING_ARGS, keys, site);
      if (when.some(({ channel }) => channel === HAPPENED))
        site.at('when').fail('A happening cannot wait for a happening.');
      listeners.listen(when, (context) => {
        if (!test.evaluate(context)) return;
        chronicle(context, key, told, weight);
        announce(context, HAPPENED, context.self, key);
      });
    });
  }
}
