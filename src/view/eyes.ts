import type { Observed } from '../game/observed.ts';
import { eyesOf } from '../game/walkers/eyes.ts';
import { Gait, Walker } from '../game/walkers/properties.ts';
import { clamp } from '../space/maths.ts';
import { Position } from '../space/placement.ts';
import { ZERO, distance, mix, raise, type Vec } from '../space/vector.ts';

/** The share of a sudden rise or drop that is still to be made up after each tick. */
const LAG_KEPT = 0.8;
/** Metres. */
const MOST_LAG = 0.6;
const BOB = 0.018;
/** Metres in one tick. Anything further is a jump to another place or time, and is not smoothed. */
const LEAP = 1.5;

/** Where the camera is: the player's eyes, eased over steps and crouching, and bobbing with his stride. */
export class Eyes {
  private actual: Vec | undefined;
  private before = ZERO;
  private after = ZERO;
  private lag = 0;
  private stride = 0;
  private crouched = false;

  constructor(private readonly game: Pick<Observed, 'world' | 'player'>) {
    this.afterTick();
  }

  afterTick(): void {
    const { world, player } = this.game;
    const actual = this.find();
    if (!actual) return;
    const { grounded, crouched, travelled, x, z } = world.read(player, Gait);
    const last = this.actual && distance(this.actual, actual) < LEAP ? this.actual : undefined;
    const jolt = last && (grounded || crouched !== this.crouched) ? last.y - actual.y : 0;
    this.lag = last ? clamp((this.lag + jolt) * LAG_KEPT, -MOST_LAG, MOST_LAG) : 0;

    const pace = grounded ? Math.min(1.6, Math.hypot(x, z) / (world.get(player, Walker.walk) || 1)) : 0;
    this.stride += (pace - this.stride) * 0.15;
    // The head is lowest as a foot lands.
    const bob = -BOB * this.stride * Math.cos((2 * Math.PI * travelled) / world.get(player, Walker.stride));
    const eased = raise(actual, this.lag + bob);
    this.before = last ? this.after : eased;
    this.after = eased;
    this.actual = actual;
    this.crouched = crouched;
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

  private find(): Vec | undefined {
    const { world, player } = this.game;
    const placed = world.exists(player) && world.has(player, Walker) && world.has(player, Position);
    return placed ? eyesOf(world, player) : undefined;
  }
}
