import { MathUtils } from 'three';
import { Gait, Lean, Walker } from '../../game/core/character.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Mantle } from '../../game/locomotion/properties.ts';
import { clamp } from '../../space/math/scalar.ts';
import { ZERO, distance, mix, raise, type Vec } from '../../space/math/vector.ts';
import { Position } from '../../space/placement.ts';

/** The share of a sudden rise or drop that is still to be made up after each tick. */
const LAG_KEPT = 0.8;
/** Metres. */
const MAX_LAG = 0.6;
const BOB = 0.018;
/** Metres in one tick. Anything further is a jump to another place or time, and is not smoothed. */
const LEAP = 1.5;

/** Degrees that the head rolls for each metre that it leans. */
const ROLL = 11;
/** As he pulls himself over a ledge: metres that the eyes sink, degrees that they drop, and the share done in a tick. */
const STOOP = { sink: 0.1, nod: 7, rate: 0.14 };

/** Degrees, added to where he looks: up, and anticlockwise. */
interface Tilt {
  readonly nod: number;
  readonly roll: number;
}

export const UNTILTED: Tilt = { nod: 0, roll: 0 };

/** Where the camera is: the player's eyes, eased over steps and crouching, and bobbing with his stride. */
export class CameraRig {
  /** He neither bobs, nods nor rolls. */
  steady = false;
  private actual: Vec | undefined;
  private before = ZERO;
  private after = ZERO;
  private lag = 0;
  private stride = 0;
  private crouched = false;
  private grounded = true;
  /** From 0 to 1. */
  private stoop = 0;
  private tilts = [UNTILTED, UNTILTED];

  constructor(private readonly game: Pick<ReadonlyGame, 'world' | 'player'>) {
    this.afterTick();
  }

  afterTick(): void {
    const { world, player } = this.game;
    const actual = this.find();
    if (!actual) return;
    const { grounded, crouched, travelled, x, z } = world.read(player, Gait);
    const last = this.actual && distance(this.actual, actual) < LEAP ? this.actual : undefined;
    // Only steps and crouching are sudden. Climbing, swimming and falling are smooth already, and easing would lag.
    const jolt = last && ((grounded && this.grounded) || crouched !== this.crouched) ? last.y - actual.y : 0;
    this.lag = last ? clamp((this.lag + jolt) * LAG_KEPT, -MAX_LAG, MAX_LAG) : 0;

    const pace = grounded && !this.steady ? Math.min(1.6, Math.hypot(x, z) / (world.get(player, Walker.walk) || 1)) : 0;
    this.stride += (pace - this.stride) * 0.15;
    // The head is lowest as a foot lands.
    const bob = -BOB * this.stride * Math.cos((2 * Math.PI * travelled) / world.get(player, Walker.stride));
    this.stoop += (Number(world.has(player, Mantle)) - this.stoop) * (last ? STOOP.rate : 1);
    const tilt = { nod: -STOOP.nod * this.stoop, roll: -ROLL * world.get(player, Lean.right) };
    this.tilts = [last ? this.tilts[1] : tilt, tilt];
    const eased = raise(actual, this.lag + bob - STOOP.sink * this.stoop);
    this.before = last ? this.after : eased;
    this.after = eased;
    this.actual = actual;
    this.crouched = crouched;
    this.grounded = grounded;
  }

  at(blend: number): Vec {
    // A restore, or an edit while paused, moves him with no tick.
    const actual = this.find();
    if (actual && (!this.actual || distance(actual, this.actual) > 0)) {
      this.actual = undefined;
      this.afterTick();
    }
    return mix(this.before, this.after, blend);
  }

  /** Call it after `at`. */
  tiltAt(blend: number): Tilt {
    if (this.steady) return UNTILTED;
    const [before, after] = this.tilts;
    return { nod: MathUtils.lerp(before.nod, after.nod, blend), roll: MathUtils.lerp(before.roll, after.roll, blend) };
  }

  private find(): Vec | undefined {
    const { world, player } = this.game;
    const placed = world.exists(player) && world.has(player, Walker) && world.has(player, Position);
    return placed ? eyesOf(world, player) : undefined;
  }
}
