import type { Entity, Field } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { approach } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { Offset } from '../../space/placement.ts';
import { displaceMover, type Displacement } from './displace-mover.ts';

/** The motion of a door or a lift: the fields that hold its state, and its offset at each point of the way. */
export interface MoverTrack {
  /** How far along it is, from 0 to 1. */
  readonly progress: Field<number>;
  readonly moving: Field<number>;
  readonly seconds: number;
  offsetAt(progress: number): Displacement;
}

/** Advances a door or a lift by one tick. A blocked one waits, and goes on when it can. */
export function advanceMover(stage: Stage, mover: Entity, track: MoverTrack): void {
  const { world, rules } = stage;
  const moving = world.get(mover, track.moving);
  const progress = world.get(mover, track.progress);
  // A level may set the progress itself, so the body follows it even at rest.
  if (moving === 0) return world.add(mover, Offset, track.offsetAt(progress));
  const end = moving > 0 ? 1 : 0;
  const next = approach(progress, end, TICK / track.seconds);
  if (!displaceMover(stage, mover, track.offsetAt(next))) return;
  world.set(mover, track.progress, next);
  if (next !== end) return;
  world.set(mover, track.moving, 0);
  stage.stimulate({
    stimulus: rules.types.Arrived,
    receiver: mover,
    source: mover,
    intensity: end,
    via: 'travel',
    broadcast: true,
  });
}
