import { MathUtils } from 'three';
import { Gait, Lean, Walker } from '../../game/core/character.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Mantle } from '../../game/locomotion/properties.ts';
import { rideTurnOf, rideVelocityOf } from '../../game/locomotion/riding.ts';
import { clamp } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { ZERO, distance, mix, raise, type Vec } from '../../space/math/vector.ts';
import { Position } from '../../space/placement.ts';

/** The fraction of a sudden rise or drop that remains to be smoothed out after each tick. */
const LAG_KEPT = 0.8;
/** The most that the camera lags behind a step, and the amplitude of the head bob, in metres. */
const MAX_LAG = 0.6;
const BOB = 0.018;
/** A move of this many metres or more in one tick is a teleport or a seek, and is not smoothed. */
const TELEPORT_DISTANCE = 1.5;

/** Degrees that the head rolls for each metre that it leans. */
const ROLL = 11;
/**
 * During a mantle: the metres that the camera sinks, the degrees that it pitches down, and the fraction of that eased
 * in each tick.
 */
const MANTLE_DIP = { sink: 0.1, nod: 7, rate: 0.14 };

/** Angles in degrees that are added to the player's view: pitch upwards, and roll anticlockwise. */
export interface Tilt {
  readonly nod: number;
  readonly roll: number;
}

export const UNTILTED: Tilt = { nod: 0, roll: 0 };

/** Places the camera at the player's eyes, with smoothing over steps and crouching, head bob, and roll in a lean. */
export class CameraRig {
  /** Turns off head bob, pitch and roll, for reduced motion. */
  steady = false;
  private actual: Vec | undefined;
  private before = ZERO;
  private after = ZERO;
  private lag = 0;
  private stride = 0;
  private crouched = false;
  private grounded = true;
  /** The weight of the mantle's dip, from 0 to 1. */
  private mantleDip = 0;
  /** The degrees by which moving ground turned the player in the last tick. */
  private turned = 0;
  private tilts = [UNTILTED, UNTILTED];

  constructor(private readonly game: Pick<ReadonlyGame, 'world' | 'player'>) {
    this.afterTick();
  }

  afterTick(): void {
    const { world, player } = this.game;
    const actual = this.findEyes();
    if (!actual) return;
    const { grounded, crouched, travelled, x, z } = world.read(player, Gait);
    const last = this.actual && distance(this.actual, actual) < TELEPORT_DISTANCE ? this.actual : undefined;
    // Only steps and crouching are sudden. Riding, climbing, swimming and falling are smooth already, and easing would lag.
    const isSudden = (grounded && this.grounded) || crouched !== this.crouched;
    const jolt = last && isSudden ? last.y + rideVelocityOf(world, player).y * TICK - actual.y : 0;
    this.turned = last ? rideTurnOf(world, player) : 0;
    this.lag = last ? clamp((this.lag + jolt) * LAG_KEPT, -MAX_LAG, MAX_LAG) : 0;

    const pace = grounded && !this.steady ? Math.min(1.6, Math.hypot(x, z) / (world.get(player, Walker.walk) || 1)) : 0;
    this.stride += (pace - this.stride) * 0.15;
    // The head is lowest as a foot lands.
    const bob = -BOB * this.stride * Math.cos((2 * Math.PI * travelled) / world.get(player, Walker.stride));
    this.mantleDip += (Number(world.has(player, Mantle)) - this.mantleDip) * (last ? MANTLE_DIP.rate : 1);
    const tilt = { nod: -MANTLE_DIP.nod * this.mantleDip, roll: -ROLL * world.get(player, Lean.right) };
    this.tilts = [last ? this.tilts[1] : tilt, tilt];
    const eased = raise(actual, this.lag + bob - MANTLE_DIP.sink * this.mantleDip);
    this.before = last ? this.after : eased;
    this.after = eased;
    this.actual = actual;
    this.crouched = crouched;
    this.grounded = grounded;
  }

  at(blend: number): Vec {
    // A restore, or an edit while paused, moves the player without a tick.
    const actual = this.findEyes();
    if (actual && (!this.actual || distance(actual, this.actual) > 0)) {
      this.actual = undefined;
      this.afterTick();
    }
    return mix(this.before, this.after, blend);
  }

  /** Call this after `at`. */
  tiltAt(blend: number): Tilt {
    if (this.steady) return UNTILTED;
    const [before, after] = this.tilts;
    return { nod: MathUtils.lerp(before.nod, after.nod, blend), roll: MathUtils.lerp(before.roll, after.roll, blend) };
  }

  /** Degrees to add to the view's yaw, which already holds all of the last tick's turn on moving ground. */
  turnAt(blend: number): number {
    return (blend - 1) * this.turned;
  }

  private findEyes(): Vec | undefined {
    const { world, player } = this.game;
    const placed = world.exists(player) && world.has(player, Walker) && world.has(player, Position);
    return placed ? eyesOf(world, player) : undefined;
  }
}
