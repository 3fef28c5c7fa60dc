import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import type { ReadonlyStage } from '../../rules/stage.ts';
import type { SpatialField } from '../../space/fields/field.ts';
import { Fluid, GAS_LAYER, LIQUID_LAYER, Pooled, Spreads } from '../../space/fields/properties.ts';
import { Light } from '../light/properties.ts';

/** What a cell of a field is to the eye, whatever its type. */
export type Matter = 'liquid' | 'frozen' | 'gas' | 'fire';

/** What the cells of one owner are. A gas that shines is flashing. */
export function matterOf(
  { world, rules }: Pick<ReadonlyStage, 'world' | 'rules'>,
  { id }: SpatialField,
  owner: Entity,
): Matter {
  if (world.is(owner, rules.types.Burning)) return 'fire';
  if (id === GAS_LAYER) return world.get(owner, Light.on) ? 'fire' : 'gas';
  if (id === LIQUID_LAYER) return world.get(owner, Fluid.flows) ? 'liquid' : 'frozen';
  return 'fire';
}

/** Whether an entity's body is cells of a field, or soon will be. Such entities come and go as their cells split and merge. */
export const isMadeOfCells = (world: ReadonlyWorld, entity: Entity): boolean =>
  world.has(entity, Pooled) || world.has(entity, Spreads);
