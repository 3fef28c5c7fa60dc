import * as arg from '../../rules/language/args.ts';
import { keyed } from '../../rules/language/keyed.ts';
import type { SourceContext } from '../../rules/language/source-context.ts';
import type { EngineTypes } from '../../rules/names.ts';
import type { RuleDraft } from '../../rules/react/compile-rules.ts';
import type { Receptron } from '../../rules/react/rule.ts';

export const usable = keyed('{ "if": test, "otherwise": text }', { if: arg.boolean, otherwise: arg.text });

/**
 * Compiles `usable` to a receptron that aborts `Use` unless the test is true. `$source` is the entity that tries to use
 * it.
 */
export function compileUsable(written: unknown, site: SourceContext, types: EngineTypes): RuleDraft<Receptron> {
  const { if: test, otherwise } = usable.compile(written, site);
  return {
    id: 'usable',
    stimulus: types.Use,
    min: -Infinity,
    max: Infinity,
    test: (context) => !test.evaluate(context),
    effect(context) {
      const { stage, source, delivery, dryRun } = context;
      if (source === stage.player && !dryRun)
        stage.record.cue({ kind: 'message', text: otherwise.evaluate(context), entity: source });
      if (delivery) delivery.aborted = true;
    },
  };
}
