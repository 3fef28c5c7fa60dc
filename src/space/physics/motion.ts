// Bulk passes over the awake props, which need only the columns of `Motion`.
import type { Batch, Entity, World } from '../../ecs/index.ts';
import { toTicks } from '../math/time.ts';
import { length, vec } from '../math/vector.ts';
import { Motion } from './properties.ts';

/** The speed in m/s below which a prop counts as still. The limit for spin, in rad/s, is twice this. */
export const SLEEP_SPEED = 0.06;
const TICKS_TO_SLEEP = toTicks(0.4);
/** The fraction of a prop's spin that remains after a tick. Without damping, a barrel would roll for ever. */
const SPIN_DAMPING = 0.985;

/** The speed of each member, in m/s. */
export function speedsOf(props: Batch): number[] {
  const { x, y, z } = props.read(Motion);
  const speeds: number[] = [];
  for (const { from, to } of props.runs) {
    for (let slot = from; slot < to; slot++) speeds.push(length(vec(x[slot], y[slot], z[slot])));
  }
  return speeds;
}

/** Slows the props' spin, and puts those to sleep that have hardly moved for long enough. */
export function dampAndSleep(world: World, props: readonly Entity[]): void {
  const batch = world.batch(props);
  const { x, y, z, spinX, spinY, spinZ, still } = batch.write(Motion);
  for (const { from, to } of batch.runs) {
    for (let slot = from; slot < to; slot++) {
      spinX[slot] *= SPIN_DAMPING;
      spinY[slot] *= SPIN_DAMPING;
      spinZ[slot] *= SPIN_DAMPING;
      const speed = length(vec(x[slot], y[slot], z[slot]));
      const spin = length(vec(spinX[slot], spinY[slot], spinZ[slot]));
      still[slot] = speed > SLEEP_SPEED || spin > 2 * SLEEP_SPEED ? 0 : still[slot] + 1;
    }
  }
  for (const prop of props) if (world.get(prop, Motion.still) >= TICKS_TO_SLEEP) world.remove(prop, Motion);
}
