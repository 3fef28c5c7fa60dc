import { chronicle } from '../../rules/chronicle/write.ts';
import { listen, triggers } from '../../rules/events/listen.ts';
import * as arg from '../../rules/language/args.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import type { Channel, HappeningKind, Listener } from '../../rules/stage.ts';
import type { Catalogue } from './catalogue.ts';

const HAPPENING_ARGS = {
  when: triggers,
  if: arg.withDefault(arg.boolean, true),
  told: arg.words,
  weight: arg.withDefault(arg.constant(0, 100), 1),
};

/** What goes into the chronicle, by key. */
export function readHappenings(catalogue: Catalogue, listeners: Map<Channel, Listener[]>): Map<string, HappeningKind> {
  const kinds = new Map<string, HappeningKind>();
  for (const { key, written, site } of catalogue.definitions('happenings')) {
    site.attempt(() => {
      const keys = site.record(written, 'a happening, with "when" and "told"');
      const { when, if: test, told, weight } = compileArgs(HAPPENING_ARGS, keys, site);
      kinds.set(key, { told, weight });
      listen(listeners, when, (context) => {
        if (test.evaluate(context)) chronicle(context, key, { told, weight });
      });
    });
  }
  return kinds;
}
