import { VOCABULARY } from '../../game/vocabulary.ts';
import { when } from './phrases.ts';
import { offering, oneOfThese, ref, type Schema, type Translator } from './translate.ts';

const PRONOUNS = [
  { name: '$self', help: 'The bearer of this rule, or the subject of this event.' },
  { name: '$source', help: 'What the stimulus came from.' },
  { name: '$player', help: 'The player.' },
  { name: '$it', help: "A selector's match." },
];

const WALKS = [
  { name: 'follow', help: '`["follow", who, flavor]`: where the first such link from him leads.' },
  { name: 'back', help: '`["back", who, flavor]`: where the first such link to him comes from.' },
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

/** The kind that an operator gives can depend on its arguments, so only `check` knows it. */
export function expressions(to: Translator): Record<string, Schema> {
  const giving = (...types: string[]): Schema => ({
    type: [...types, 'array'],
    ...when({ type: 'array' }, ref('operation')),
  });
  const walk = [oneOfThese(WALKS), ref('who'), to.name({ is: 'name', set: 'flavors' })];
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
        { type: 'array', items: walk, minItems: walk.length, additionalItems: false },
      ],
    },
  };
}
