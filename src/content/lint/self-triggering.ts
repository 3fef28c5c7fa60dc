import { isRecord, quote } from '../../rules/language/source-context.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

type Keys = Record<string, unknown>;

const ADVICE =
  'with no delay, until the game cuts it. Give it an "if" that ends this, or put the effect inside an "after".';

const recordsIn = (written: unknown): Keys[] => (Array.isArray(written) ? written.filter(isRecord) : []);
const lacks = (keys: Keys, ...others: string[]): boolean => others.every((key) => keys[key] === undefined);

/** The effects of a rule that have no condition and target `$self`. */
function unconditionalEffects(rule: Keys): Keys[] {
  return recordsIn(rule.effects).filter((effect) => lacks(effect, 'if') && (effect.target ?? '$self') === '$self');
}

const stimulates = (rule: Keys, stimulus: unknown): boolean =>
  unconditionalEffects(rule).some((effect) => effect.do === 'stimulate' && effect.stimulus === stimulus);

function triggersItself(event: Keys, trigger: Keys): boolean {
  if (trigger.trigger === 'stimulated') return stimulates(event, trigger.stimulus);
  const changes = (effect: Keys): boolean =>
    effect.var === trigger.name && typeof effect.by === 'number' && effect.by !== 0;
  return trigger.trigger === 'var' && unconditionalEffects(event).some(changes);
}

/** Warns of events and receptrons that trigger themselves, with no condition that could end the loop. */
export function selfTriggeringRules({ mission: { catalogue } }: LevelAnalysis): LintWarning[] {
  const events = catalogue.definitions('events').flatMap((at): LintWarning[] => {
    const event = at.written;
    if (!isRecord(event) || !lacks(event, 'if') || event.once === true) return [];
    const loops = recordsIn(event.when).some((trigger) => triggersItself(event, trigger));
    return loops ? [{ at, message: `The event ${quote(at.name)} sets itself off ${ADVICE}` }] : [];
  });
  const holders = [...catalogue.definitions('types'), ...catalogue.definitions('entities')];
  const receptrons = holders.flatMap(({ written, site, part }) =>
    recordsIn(isRecord(written) && written.receptrons).flatMap((rule, index): LintWarning[] => {
      if (!lacks(rule, 'if', 'min', 'max') || !stimulates(rule, rule.stimulus)) return [];
      const message = `This receptron gives its own holder ${quote(rule.stimulus)} again, ${ADVICE}`;
      return [{ at: { part, site: site.at('receptrons', index) }, message }];
    }),
  );
  return [...events, ...receptrons];
}
