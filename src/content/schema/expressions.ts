import { VOCABULARY } from '../../game/vocabulary.ts';
import { requiredCount } from '../../rules/language/expressions.ts';
import { definitionRef, enumOf, suggesting, type JsonSchema, type SchemaBuilder } from './schema-builder.ts';
import { ifThen } from './tagged-definitions.ts';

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

function operation(to: SchemaBuilder): JsonSchema {
  const operators = [...VOCABULARY.operators.values()];
  const offers = operators.map(({ name, help, args, rest }) => {
    const shapes = [JSON.stringify(name), ...args.map(({ shape }) => shape), ...(rest ? [`${rest.shape}…`] : [])];
    return { name, help: `\`[${shapes.join(', ')}]\`: ${help}` };
  });
  return {
    minItems: 1,
    items: [enumOf(offers)],
    allOf: operators.map(({ name, help, args, rest }) =>
      ifThen(
        { minItems: 1, items: [{ const: name }] },
        {
          items: [{}, ...args.map(({ form }) => to.form(form, help))],
          minItems: 1 + requiredCount(args),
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
export function expressionDefinitions(to: SchemaBuilder): Record<string, JsonSchema> {
  const giving = (...types: string[]): JsonSchema => ({
    type: [...types, 'array'],
    ...ifThen({ type: 'array' }, definitionRef('operation')),
  });
  const linkStep = [enumOf(LINK_STEPS), definitionRef('who'), to.name({ is: 'name', set: 'flavors' })];
  return {
    operation: operation(to),
    numberExpression: giving('number'),
    booleanExpression: giving('boolean'),
    textExpression: giving('string'),
    anyExpression: giving('number', 'boolean', 'string'),
    who: {
      anyOf: [
        enumOf(PRONOUNS),
        { ...suggesting([]), pattern: '^[^$]' },
        { type: 'array', items: linkStep, minItems: linkStep.length, additionalItems: false },
      ],
    },
  };
}
