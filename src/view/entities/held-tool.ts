import { Group, MathUtils, Vector2 } from 'three';
import { Gait, Head, Walker } from '../../game/core/character.ts';
import { Wields } from '../../game/core/possession.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Tool } from '../../game/weapons/properties.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { StepCounter } from '../animation/step-counter.ts';
import type { TickTransition } from '../animation/tick-transition.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { ModelCache } from './model-cache.ts';
import { ModelInstance } from './model-instance.ts';

/**
 * The view model is scaled towards the camera by this factor. It looks the same, but stays inside the player's body and
 * so out of walls.
 */
const SHRINK = 0.23;
/** The seconds by which the hands trail a turn of the head, and the most radians that they trail by. */
const LAG = 0.012;
const MAX_LAG = 0.06;
/** The angles in radians by which the hands rock at a walk, and with each breath. */
const BOB = 0.011;
const BREATH = 0.003;
/** The length of one breath, in seconds. */
const BREATH_PERIOD = 4;
/** Damping rate of the bob and the lag, per second. */
const RESPONSE = 9;

/**
 * The first-person view model of the wielded tool, in camera space. Its drives read the player's fields, not the
 * item's.
 */
export class HeldTool {
  readonly object = new Group();
  private instance: ModelInstance | undefined;
  /** The head's yaw and pitch at the last tick, in degrees. */
  private readonly gaze = new Vector2();
  /** The target and the current lag of the hands, in radians. */
  private readonly targetLag = new Vector2();
  private readonly lag = new Vector2();
  private readonly stepCounter = new StepCounter();
  private bob = 0;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly models: ModelCache,
    private readonly materials: MaterialLibrary,
  ) {
    this.object.scale.setScalar(SHRINK);
  }

  readTick(transition: TickTransition): void {
    const snap = transition !== 'played';
    const { world, player } = this.game;
    const model = this.models.get(world.get(world.links(Wields).target(player), Tool.model));
    const swapped = model !== this.instance?.model;
    if (swapped) {
      this.instance?.dispose();
      this.instance = model && new ModelInstance(this.game, player, model, this.materials, false);
      if (this.instance) this.object.add(this.instance.mesh);
    }
    this.instance?.readTick(swapped ? 'jumped' : transition);

    const { yaw, pitch } = world.read(player, Head);
    const turned = wrapAngle(yaw - this.gaze.x);
    this.targetLag.set(turned, pitch - this.gaze.y).multiplyScalar(snap ? 0 : (-MathUtils.DEG2RAD * LAG) / TICK);
    this.targetLag.clampLength(0, MAX_LAG);
    this.gaze.set(yaw, pitch);
    this.stepCounter.readTick(world, player, snap);
  }

  update(blend: number, seconds: number): void {
    const { world, player, tick } = this.game;
    this.instance?.update(blend, seconds);
    const pace =
      Math.hypot(world.get(player, Gait.x), world.get(player, Gait.z)) / (world.get(player, Walker.walk) || 1);
    this.bob = MathUtils.damp(this.bob, BOB * Math.min(pace, 1.5), RESPONSE, seconds);
    this.lag.lerp(this.targetLag, 1 - Math.exp(-RESPONSE * seconds));
    const step = Math.PI * this.stepCounter.at(blend);
    const breath = BREATH * Math.sin((2 * Math.PI * (tick + blend) * TICK) / BREATH_PERIOD);
    const pitch = this.lag.y + breath - 0.6 * this.bob * Math.cos(2 * step);
    this.object.rotation.set(pitch, this.lag.x + this.bob * Math.sin(step), this.lag.x);
  }

  dispose(): void {
    this.instance?.dispose();
    this.object.removeFromParent();
  }
}
