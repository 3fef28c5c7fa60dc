import type { Entity, Field } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { approach } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { Offset } from '../../space/placement.ts';
import { displaceMover, type Displacement } from './displace-mover.ts';

/** The travel of a door or a lift between its two ends: the fields that hold its state, and its offset on the way. */
export interface Stroke {
  /** How far along it is, from 0 to 1. */
  readonly progress: Field<number>;
  readonly moving: Field<number>;
  readonly seconds: number;
  offsetAt(progress: number): Displacement;
}

/** Puts the body where its progress says, without carrying or pushing anything. */
export function poseMover({ world }: Stage, mover: Entity, stroke: Stroke): void {
  world.add(mover, Offset, stroke.offsetAt(world.get(mover, stroke.progress)));
}

/** Advances a door or a lift by one tick. A blocked one waits, and goes on when it can. */
export function advanceMover(stage: Stage, mover: Entity, stroke: Stroke): void {
  const { world } = stage;
  const moving = world.get(mover, stroke.moving);
  // A level may set the progress itself, so the body follows it even at rest.
  if (moving === 0) return poseMover(stage, mover, stroke);
  const end = moving > 0 ? 1 : 0;
  const next = approach(world.get(mover, stroke.progress), end, TICK / stroke.seconds);
  if (!displaceMover(stage, mover, stroke.offsetAt(next))) return;
  world.set(mover, stroke.progress, next);
  if (next !== end) return;
  world.set(mover, stroke.moving, 0);
  announceArrival(stage, mover, mover, end);
}

export function announceArrival(stage: Stage, mover: Entity, receiver: Entity, intensity: number): void {
  const stimulus = stage.rules.types.Arrived;
  stage.stimulate({ stimulus, receiver, source: mover, intensity, via: 'travel', broadcast: true });
}
