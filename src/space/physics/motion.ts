// The passes over all that is awake which need nothing but the columns of `Motion`.
import type { Batch, Entity, World } from '../../ecs/index.ts';
import { toTicks } from '../math/time.ts';
import { length, vec } from '../math/vector.ts';
import { Motion } from './properties.ts';

/** Below this, in m/s or rad/s, a prop counts as still. */
export const STILL = 0.06;
const TICKS_TO_SLEEP = toTicks(0.4);
/** What is left of a prop's spin after a tick. Without it a barrel would roll for ever. */
const SPIN_KEPT = 0.985;

/** In m/s, for each member. */
export function speedsOf(props: Batch): number[] {
  const { x, y, z } = props.read(Motion);
  const speeds: number[] = [];
  for (const { from, to } of props.runs) {
    for (let slot = from; slot < to; slot++) speeds.push(length(vec(x[slot], y[slot], z[slot])));
  }
  return speeds;
}

/** Slows the props' spin, and puts those to sleep that have hardly moved for long enough. */
export function calm(world: World, props: readonly Entity[]): void {
  const batch = world.batch(props);
  const { x, y, z, spinX, spinY, spinZ, still } = batch.write(Motion);
  for (const { from, to } of batch.runs) {
    for (let slot = from; slot < to; slot++) {
      spinX[slot] *= SPIN_KEPT;
      spinY[slot] *= SPIN_KEPT;
      spinZ[slot] *= SPIN_KEPT;
      const speed = length(vec(x[slot], y[slot], z[slot]));
      const spin = length(vec(spinX[slot], spinY[slot], spinZ[slot]));
      still[slot] = speed > STILL || spin > 2 * STILL ? 0 : still[slot] + 1;
    }
  }
  for (const prop of props) if (world.get(prop, Motion.still) >= TICKS_TO_SLEEP) world.remove(prop, Motion);
}
