import { Controls, Gate } from '../../rules/traps/properties.ts';
import type { Survey, Warning } from './survey.ts';

export function idleGates(survey: Survey): Warning[] {
  const { world } = survey;
  const wired = new Set(
    survey
      .effects('link')
      .filter(({ keys }) => keys.flavor === Controls.name)
      .map((link) => survey.entityAt(link, 'to')),
  );
  // A link that is made to a pronoun or a selector may lead to any gate.
  if (wired.has(0)) return [];
  return survey.eachEntity((entity) => {
    if (!world.has(entity, Gate) || world.links(Controls).firstTo(entity) || wired.has(entity)) return undefined;
    const name = survey.nameOf(entity);
    return `The gate ${name} has no inputs, so it never changes. Give each sender "links": { "Controls": [${name}] }.`;
  });
}
