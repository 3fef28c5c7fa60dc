import { VOCABULARY } from '../../game/vocabulary.ts';
import { when } from './phrases.ts';
import { offering, oneOfThese, ref, type Schema, type Translator } from './translate.ts';

const PRONOUNS = [
  { name: '$self', help: 'The entity that has this rule, or the subject of this event.' },
  { name: '$source', help: 'The entity that the stimulus came from.' },
  { name: '$player', help: 'The player.' },
  { name: '$it', help: "A selector's match." },
];

const LINK_STEPS = [
  { name: 'follow', help: '`["follow", who, flavor]`: the destination of the first such link from `who`.' },
  { name: 'back', help: '`["back", who, flavor]`: the source of the first such link to `who`.' },
];

function operation(to: Translator): Schema {
  const operators = [...VOCABULARY.operators.values()];
  const offers = operators.map(({ name, help, args, rest }) => {
    const shapes = [JSON.stringify(name), ...args.map(({ shape }) => shape), ...(rest ? [`${rest.shape}…`] : [])];
    return { name, help: `\`[${shapes.join(', ')}]\`: ${help}` };
  });
  return {
    minItems: 1,
    items: [oneOfThese(offers)],
    allOf: operators.map(({ name, help, args, rest }) =>
      when(
        { minItems: 1, items: [{ const: name }] },
        {
          items: [{}, ...args.map(({ form }) => to.form(form, help))],
          minItems: 1 + args.length,
          additionalItems: rest ? to.form(rest.form) : false,
        },
      ),
    ),
  };
}

/**
 * The schema definitions of expressions. An operator's result type can depend on its arguments, so only `check`
 * verifies it.
 */
export function expressions(to: Translator): Record<string, Schema> {
  const giving = (...types: string[]): Schema => ({
    type: [...types, 'array'],
    ...when({ type: 'array' }, ref('operation')),
  });
  const linkStep = [oneOfThese(LINK_STEPS), ref('who'), to.name({ is: 'name', set: 'flavors' })];
  return {
    operation: operation(to),
    numberExpression: giving('number'),
    booleanExpression: giving('boolean'),
    textExpression: giving('string'),
    anyExpression: giving('number', 'boolean', 'string'),
    who: {
      anyOf: [
        oneOfThese(PRONOUNS),
        { ...offering([]), pattern: '^[^$]' },
        { type: 'array', items: linkStep, minItems: linkStep.length, additionalItems: false },
      ],
    },
  };
}
