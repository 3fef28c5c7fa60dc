import { Controls, Gate } from '../../rules/traps/properties.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/** Warns of logic gates that no `Controls` link leads to. */
export function gatesWithoutInputs(analysis: LevelAnalysis): LintWarning[] {
  const { world } = analysis;
  const wired = new Set(
    analysis
      .effects('link')
      .filter(({ keys }) => keys.flavor === Controls.name)
      .map((link) => analysis.entityAt(link, 'to')),
  );
  // A link that is made to a pronoun or a selector may lead to any gate.
  if (wired.has(0)) return [];
  return analysis.warnEachEntity((entity) => {
    if (!world.has(entity, Gate) || world.links(Controls).firstTo(entity) || wired.has(entity)) return undefined;
    const name = analysis.nameOf(entity);
    return `The gate ${name} has no inputs, so it never changes. Give each sender "links": { "Controls": [${name}] }.`;
  });
}
