import { recordHappening } from '../../rules/chronicle/write.ts';
import { HAPPENED, dispatchTriggers } from '../../rules/events/channels.ts';
import { triggers } from '../../rules/events/compile-trigger.ts';
import type { EventDispatcher } from '../../rules/events/event-dispatcher.ts';
import * as arg from '../../rules/language/args.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import type { Catalogue } from './catalogue.ts';

export const HAPPENING_ARGS = {
  when: arg.explained('The triggers that record this happening. Their subject is `$self`.', triggers),
  if: arg.explained('The happening is recorded only if this is true.', arg.withDefault(arg.boolean, true)),
  told: arg.explained('The line that describes it in the chronicle, once it has happened.', arg.words),
  foretold: arg.explained('The line that the glass shows when it predicts the happening.', arg.optional(arg.words)),
  weight: arg.explained('Its importance, relative to other happenings.', arg.withDefault(arg.constant(0, 100), 1)),
};

/** Compiles each kind of happening, and registers a listener that writes it to the chronicle. */
export function readHappenings(catalogue: Catalogue, listeners: EventDispatcher): void {
  for (const { key, written, site } of catalogue.definitions('happenings')) {
    site.attempt(() => {
      const keys = site.record(written, 'a happening, with "when" and "told"');
      const { when, if: test, told, weight } = compileArgs(HAPPENING_ARGS, keys, site);
      if (when.some(({ channel }) => channel === HAPPENED))
        site.at('when').fail('A happening cannot wait for a happening.');
      listeners.listen(when, (context) => {
        if (test.evaluate(context) && recordHappening(context, key, told, weight))
          dispatchTriggers(context, HAPPENED, context.self, key);
      });
    });
  }
}

/** The past and future wording of each happening that has `foretold`, by key. Prediction shows the future one. */
export type HappeningTexts = ReadonlyMap<string, { readonly told: string; readonly foretold: string }>;

export function happeningTextsOf(catalogue: Catalogue): HappeningTexts {
  return new Map(
    catalogue.definitions('happenings').flatMap(({ key, written }) => {
      const { told, foretold } = isRecord(written) ? written : {};
      return typeof told === 'string' && typeof foretold === 'string' ? [[key, { told, foretold }]] : [];
    }),
  );
}
