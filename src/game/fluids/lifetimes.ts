import { despawn } from '../../rules/objects.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import { Pooled } from '../../space/fields/properties.ts';
import { TICKS_PER_SECOND, toTicks } from '../../space/math/time.ts';
import { Lifetime } from './properties.ts';

/** Ages advance in steps of this many ticks, so that a hundred footprints are not written at every tick. */
const AGEING_TICKS = 6;
/** A pool or a cloud dwindles over this last share of its lifetime, in steps of this many ticks. */
const DRYING_SHARE = 0.25;
const DRYING_TICKS = 5 * AGEING_TICKS;

export function expireLifetimes(stage: Stage): void {
  const { world, tick } = stage;
  if (tick % AGEING_TICKS !== 0) return;
  for (const entity of world.all(Lifetime)) {
    const ticks = toTicks(world.get(entity, Lifetime.age)) + AGEING_TICKS;
    const lifetime = toTicks(world.get(entity, Lifetime.seconds));
    if (ticks >= lifetime) {
      despawn(contextOf(stage, entity), entity);
      continue;
    }
    world.set(entity, Lifetime.age, ticks / TICKS_PER_SECOND);
    const left = lifetime - ticks;
    if (tick % DRYING_TICKS !== 0 || left > DRYING_SHARE * lifetime || !world.has(entity, Pooled)) continue;
    const layer = world.cells(world.get(entity, Pooled.layer));
    for (const cell of layer.groupOf(entity)?.cells ?? [])
      layer.update(cell, Math.ceil((cell.amount * left) / (left + DRYING_TICKS)));
  }
}
