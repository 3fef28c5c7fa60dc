import { NOBODY, defineFlavor, defineProperty, field, type Entity, type ReadonlyWorld } from '../ecs/index.ts';
import { firstCause, happeningBehind, type Cause } from './cause.ts';
import type { Context, Stage } from './stage.ts';

export const Blames = defineFlavor({
  name: 'Blames',
  help: 'From an entity to the instigator of the chain of causes that last made, moved, harmed or changed it.',
  cardinality: 'many-to-one',
  fields: {},
});

/** The instigator of what an entity does by itself, such as falling or burning. */
export function blameOf(world: ReadonlyWorld, entity: Entity): Entity {
  return world.links(Blames).target(entity);
}

/** Records the context's instigator, if it has one, as responsible for the entity. */
export function recordInstigator({ stage, cause }: Context, entity: Entity): void {
  if (cause.chain.blame !== NOBODY) stage.world.links(Blames).add(entity, cause.chain.blame);
}

export const Impetus = defineProperty({
  name: 'Impetus',
  help: 'The happening that last made the entity, set it moving or notably changed it.',
  inherited: false,
  fields: { happening: field.amount(0, '', "The number of the chronicle's entry.") },
});

/** Attributes to this cause whatever the entity goes on to do by itself, such as falling, flying or spreading. */
export function attributeToCause(context: Context, entity: Entity): void {
  recordInstigator(context, entity);
  rememberCause(context, entity);
}

export function rememberCause({ stage, cause }: Context, entity: Entity): void {
  stage.record.remember(`${entity}`, cause.delivery);
  if (happeningBehind(cause) === 0) stage.world.remove(entity, Impetus);
  else stage.world.set(entity, Impetus.happening, happeningBehind(cause));
}

/** A first cause for what an entity does by itself. */
export function causeBehind({ world, record }: Stage, entity: Entity, blame = blameOf(world, entity)): Cause {
  return firstCause(blame, record.recall(`${entity}`), world.get(entity, Impetus.happening));
}

/**
 * The context's cause. If that has no history, as in a behaviour tree, it cites what last happened to another entity, so that
 * the answer to a fire is told as part of that fire's story. The blame stays as it is.
 */
export function causeCiting({ stage, self, cause }: Context, other: Entity): Cause {
  const { world } = stage;
  const hasHistory = happeningBehind(cause) !== 0 || ![NOBODY, self].includes(cause.chain.blame);
  if (other === self || hasHistory) return cause;
  return world.exists(other) && world.has(other, Impetus)
    ? { ...cause, happening: world.get(other, Impetus.happening) }
    : cause;
}
