import { VOCABULARY } from '../../game/vocabulary.ts';
import { COMMON_NODE_ARGS, NODE_ARGS } from '../../rules/behaviour/compile-behaviour.ts';
import { SELECTOR_ARGS } from '../../rules/language/args.ts';
import type { Keys } from '../../rules/language/form.ts';
import { HUD_ELEMENT_ARGS, HUD_KINDS } from '../hud/kinds.ts';
import { STEPS } from '../scenario/steps.ts';
import { enumOf, withDescription, type JsonSchema, type SchemaBuilder } from './schema-builder.ts';
import { taggedForms, type TaggedForm, type TaggedWord } from './tagged-forms.ts';

const TAG_HELP = {
  do: 'The effect to run.',
  trigger: 'The kind of trigger.',
  via: 'The propagator: how the stimulus travels, and so what it reaches.',
  act: 'The action.',
  kind: 'The kind of HUD element.',
};

const has = (key: string): JsonSchema => ({ type: 'object', required: [key] });
export const ifThen = (test: JsonSchema, then: JsonSchema, otherwise?: JsonSchema): JsonSchema => ({
  if: test,
  // eslint-disable-next-line unicorn/no-thenable -- It is a keyword of JSON Schema.
  then,
  else: otherwise,
});

/** The schema of a tagged union: the value of `tag` names a vocabulary entry, which decides the other keys. */
function tagged(
  to: SchemaBuilder,
  tag: keyof typeof TAG_HELP,
  words: ReadonlyMap<string, TaggedWord>,
  common: Keys,
): JsonSchema {
  return {
    ...to.object(common),
    properties: { ...to.properties(common), [tag]: withDescription(enumOf([...words.values()]), TAG_HELP[tag]) },
    required: [...new Set([tag, ...Object.keys(common).filter((name) => !common[name].optional)])],
    additionalProperties: true,
    allOf: [...words.values()].map(({ name, help, args }) =>
      ifThen(
        { ...has(tag), properties: { [tag]: { const: name } } },
        to.object(args, `\`${name}\`: ${help}`, [tag, ...Object.keys(common)]),
      ),
    ),
  };
}

/**
 * The schema of an object whose kind is the first of these keys that it has. Until it has one, editors offer them all.
 */
function unionByKey(kinds: readonly (readonly [key: string, kind: JsonSchema])[]): JsonSchema {
  const keys = kinds.map(([key]) => key);
  const unmarked = {
    type: 'object',
    properties: Object.fromEntries(kinds.map(([key, { properties }]) => [key, (properties as JsonSchema)[key]])),
    not: {},
    errorMessage: `This needs one of these keys: ${keys.join(', ')}.`,
  };
  return kinds.reduceRight<JsonSchema>((otherwise, [key, kind]) => ifThen(has(key), kind, otherwise), unmarked);
}

/** The schema definitions of objects whose keys depend on a vocabulary entry, such as effects and triggers. */
export function taggedDefinitions(to: SchemaBuilder): Record<string, JsonSchema> {
  const forms = taggedForms();
  const schemaOf = ({ tag, words, common }: TaggedForm, more: Keys = {}): JsonSchema =>
    tagged(to, tag, words, { ...common, ...more });
  const effect = schemaOf(forms.effect);
  const nodes = Object.entries<Keys>(NODE_ARGS).map(
    ([key, args]) => [key, to.object({ ...args, ...COMMON_NODE_ARGS })] as const,
  );
  const steps = Object.entries(STEPS).map(([key, { args }]) => [key, args ? to.object(args) : effect] as const);
  const hudKinds = new Map(Object.entries(HUD_KINDS).map(([name, kind]) => [name, { name, ...kind }]));
  return {
    hudElement: { ...tagged(to, 'kind', hudKinds, HUD_ELEMENT_ARGS), type: ['object', 'null'] },
    selector: to.object(SELECTOR_ARGS),
    effect,
    trigger: schemaOf(forms.trigger),
    source: schemaOf(forms.source),
    node: unionByKey([
      ['act', tagged(to, 'act', VOCABULARY.actions, COMMON_NODE_ARGS)],
      ['do', schemaOf(forms.effect, COMMON_NODE_ARGS)],
      ...nodes,
    ]),
    step: unionByKey(steps),
  };
}
