import type { Entity } from '../../ecs/index.ts';
import * as arg from '../language/args.ts';
import { either } from '../language/form.ts';
import { compileArgs } from '../language/keyed.ts';
import type { SourceContext } from '../language/source-context.ts';
import type { Arg } from '../language/vocabulary.ts';
import type { Overlay } from './look.ts';
import { LABEL_MARK, label } from './states.ts';

const state: Arg<Entity | string> = {
  shape: 'type, metaproperty or "#label"',
  form: either(arg.type('Object', 'Meta').form, label.form),
  compile: (written, site) =>
    (typeof written === 'string' && written.startsWith(LABEL_MARK) ? label : arg.type('Object', 'Meta')).compile(
      written,
      site,
    ),
};

const list = <T>(inner: Arg<T>): Arg<T[]> => arg.withDefault(arg.listOf(inner), []);

export const OVERLAY_ARGS = {
  with: arg.explained(
    'The rule applies to entities that have all of these types, metaproperties and labels.',
    arg.listOf(state),
  ),
  without: arg.explained('The rule applies only to entities that have none of these.', list(state)),
  if: arg.explained('The rule applies only while this is true, with the entity as `$self`.', arg.optional(arg.boolean)),
  priority: arg.explained(
    'Where two rules conflict, the one with the higher priority wins.',
    arg.withDefault(arg.constant(), 0),
  ),
  show: arg.explained('Joints of the model whose parts appear.', list(arg.words)),
  hide: arg.explained('Joints of the model whose parts vanish.', list(arg.words)),
  tint: arg.explained("Multiplies the entity's colours.", arg.optional(arg.colour)),
  glow: arg.explained('Makes the entity glow.', arg.optional(arg.constant(0, 1))),
  material: arg.explained("Replaces the entity's material.", arg.optional(arg.named('materials'))),
  particles: arg.explained('Emits these particles from the entity.', arg.optional(arg.named('particles'))),
  sound: arg.explained('Loops this sound at the entity.', arg.optional(arg.named('sounds'))),
  outline: arg.explained('Outlines the entity in this colour.', arg.optional(arg.colour)),
  icon: arg.explained('Shows a short text above the entity.', arg.optional(arg.words)),
};

/**
 * Compiles one appearance rule.
 * @param meta The hidden metaproperty that an entity has while the rule holds.
 * @param others Keys that the caller turns into properties of that metaproperty.
 */
export function compileOverlay(
  keys: Record<string, unknown>,
  site: SourceContext,
  meta: Entity,
  others: readonly string[],
): Overlay {
  const { with: wanted, without, if: test, priority, ...look } = compileArgs(OVERLAY_ARGS, keys, site, others);
  const isType = (each: Entity | string): each is Entity => typeof each === 'number';
  const isLabel = (each: Entity | string): each is string => typeof each === 'string';
  return {
    meta,
    priority,
    types: { with: wanted.filter(isType), without: without.filter(isType) },
    labels: { with: wanted.filter(isLabel), without: without.filter(isLabel) },
    test: test?.evaluate,
    look,
  };
}
