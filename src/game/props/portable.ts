// A portable thing is not a rigid body until something disturbs it, so it stays exactly where its author put it.
import { defineProperty, field, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { applyMeta } from '../../rules/objects.ts';
import type { Context } from '../../rules/stage.ts';
import { Controls } from '../../rules/traps/properties.ts';
import { Physics } from '../../space/physics/properties.ts';
import { Mounts } from '../core/support.ts';

export const Portable = defineProperty({
  name: 'Portable',
  help: 'The entity stays where it is put until it is lifted or pushed. It then gets `Dislodged`, and is a prop. One that is mounted, or has a `Controls` link, is fixed.',
  fields: { mass: field.number(2, 'Its `Physics.mass`, once it is a prop.', { unit: 'kg', min: 0.01, max: 100_000 }) },
});

/** Whether the entity is portable, and is not part of a mechanism. */
export function isPortable(world: ReadonlyWorld, entity: Entity): boolean {
  if (!world.has(entity, Portable)) return false;
  const wires = world.links(Controls);
  return !world.links(Mounts).firstTo(entity) && !wires.firstTo(entity) && !wires.firstFrom(entity);
}

/** Makes a portable thing a prop, unless it is one already. */
export function dislodge(context: Context, entity: Entity): void {
  const { world, rules } = context.stage;
  if (world.has(entity, Physics) || !isPortable(world, entity)) return;
  applyMeta(context, entity, rules.types.Dislodged);
  world.set(entity, Physics.mass, world.get(entity, Portable.mass));
}
