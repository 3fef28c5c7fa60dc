import { NO_LINK, defineFlavor, field, type Entity, type Link, type ReadonlyWorld } from '../../ecs/index.ts';
import * as arg from '../language/args.ts';
import { logical } from '../language/expressions.ts';
import { wrongKind } from '../language/source-context.ts';
import { defineEffect, defineOperator, type Arg, type Words } from '../language/vocabulary.ts';
import { levelKey } from '../names.ts';

/** The prefix that distinguishes a label from the name of a metaproperty. */
export const LABEL_MARK = '#';

export const Labelled = defineFlavor({
  name: 'Labelled',
  help: 'From an entity to itself, for each label that it has.',
  repeats: true,
  internal: true,
  fields: { label: field.text('', 'The label, with its #.') },
});

function findLabel(world: ReadonlyWorld, entity: Entity, label: string): Link {
  const labels = world.links(Labelled);
  return labels.from(entity).find((link) => labels.get(link, Labelled.label) === label) ?? NO_LINK;
}

/** Whether an entity bears a label, such as `#lit`, or has a metaproperty of this name, stock or the level's own. */
export function hasState(world: ReadonlyWorld, entity: Entity, name: string): boolean {
  if (name.startsWith(LABEL_MARK)) return findLabel(world, entity, name) !== NO_LINK;
  return world.is(entity, world.type(name)) || world.is(entity, world.type(levelKey(name)));
}

export const label: Arg<string> = {
  shape: '"#label"',
  form: { is: 'text', pattern: `^${LABEL_MARK}` },
  compile: (written, site) =>
    typeof written === 'string' && written.startsWith(LABEL_MARK)
      ? written
      : site.fail(wrongKind('a label, such as "#lit"', written)),
};

export const stateVocabulary: Words = {
  flavors: [Labelled],
  operators: [
    defineOperator({
      name: 'labelled',
      help: 'Whether the entity has the label.',
      args: [arg.who, label],
      build: ([who, name]) => logical((context) => hasState(context.stage.world, who(context), name)),
    }),
  ],
  effects: [
    defineEffect({
      name: 'label',
      help: 'Puts a label on the target, or takes it off. A label is a state that needs no declaration and affects only appearance.',
      args: { name: label, on: arg.withDefault(arg.boolean, true) },
      build:
        ({ name, on }) =>
        (context, target) => {
          const { world } = context.stage;
          const link = findLabel(world, target, name);
          if (!on.evaluate(context)) world.links(Labelled).remove(link);
          else if (link === NO_LINK) world.links(Labelled).add(target, target, { label: name });
        },
    }),
  ],
};
