import { chronicle } from '../../rules/chronicle/write.ts';
import { HAPPENED, announce } from '../../rules/events/channels.ts';
import { triggers } from '../../rules/events/compile-trigger.ts';
import type { EventDispatcher } from '../../rules/events/event-dispatcher.ts';
import * as arg from '../../rules/language/args.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import type { Catalogue } from './catalogue.ts';

export const HAPPENING_ARGS = {
  when: arg.explained('The triggers that make one. Their subject is `$self`.', triggers),
  if: arg.explained('It is noted only if this holds.', arg.withDefault(arg.boolean, true)),
  told: arg.explained('The line that the chronicle tells of it.', arg.words),
  foretold: arg.explained('The line that the glass tells of it, while it is still to come.', arg.optional(arg.words)),
  weight: arg.explained('How much it matters, beside other happenings.', arg.withDefault(arg.constant(0, 100), 1)),
};

/** Has the chronicle wait for each kind of happening. */
export function readHappenings(catalogue: Catalogue, listeners: EventDispatcher): void {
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

/** By key, the words of those happenings that have a tense for the glass. */
export type Tenses = ReadonlyMap<string, { readonly told: string; readonly foretold: string }>;

export function tensesOf(catalogue: Catalogue): Tenses {
  return new Map(
    catalogue.definitions('happenings').flatMap(({ key, written }) => {
      const { told, foretold } = isRecord(written) ? written : {};
      return typeof told === 'string' && typeof foretold === 'string' ? [[key, { told, foretold }]] : [];
    }),
  );
}
