import { Group, MathUtils, Vector2 } from 'three';
import { Gait, Head, Walker } from '../../game/core/character.ts';
import { Wields } from '../../game/core/possession.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Tool } from '../../game/weapons/properties.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { Footfalls } from '../animation/footfalls.ts';
import type { TickTransition } from '../animation/tick-transition.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { Blueprints } from './blueprints.ts';
import { ModelInstance } from './model-instance.ts';

/** Shrunk towards the eye, the hands look the same, and stay inside the player's own body and so out of walls. */
const SHRINK = 0.23;
/** Seconds by which the hands trail a turn of the head, and the most radians. */
const LAG = 0.012;
const MAX_LAG = 0.06;
/** Radians that they rock at a walk, and with each breath. */
const BOB = 0.011;
const BREATH = 0.003;
/** Seconds. */
const BREATH_PERIOD = 4;
/** Per second. */
const RESPONSE = 9;

/** What the player wields, in the eye's frame. Its model is driven by the player's fields, not the item's. */
export class HeldTool {
  readonly object = new Group();
  private puppet: ModelInstance | undefined;
  /** Degrees of yaw and pitch. */
  private readonly gaze = new Vector2();
  /** Radians: where the hands are heading, and where they are. */
  private readonly pull = new Vector2();
  private readonly lag = new Vector2();
  private readonly footfalls = new Footfalls();
  private bob = 0;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly blueprints: Blueprints,
    private readonly materials: MaterialLibrary,
  ) {
    this.object.scale.setScalar(SHRINK);
  }

  read(passage: TickTransition): void {
    const afresh = passage !== 'played';
    const { world, player } = this.game;
    const blueprint = this.blueprints.of(world.get(world.links(Wields).target(player), Tool.model));
    const swapped = blueprint !== this.puppet?.blueprint;
    if (swapped) {
      this.puppet?.dispose();
      this.puppet = blueprint && new ModelInstance(this.game, player, blueprint, this.materials, false);
      if (this.puppet) this.object.add(this.puppet.mesh);
    }
    this.puppet?.read(swapped ? 'leapt' : passage);

    const { yaw, pitch } = world.read(player, Head);
    const turned = wrapAngle(yaw - this.gaze.x);
    this.pull.set(turned, pitch - this.gaze.y).multiplyScalar(afresh ? 0 : (-MathUtils.DEG2RAD * LAG) / TICK);
    this.pull.clampLength(0, MAX_LAG);
    this.gaze.set(yaw, pitch);
    this.footfalls.read(world, player, afresh);
  }

  update(blend: number, seconds: number): void {
    const { world, player, tick } = this.game;
    this.puppet?.update(blend, seconds);
    const pace =
      Math.hypot(world.get(player, Gait.x), world.get(player, Gait.z)) / (world.get(player, Walker.walk) || 1);
    this.bob = MathUtils.damp(this.bob, BOB * Math.min(pace, 1.5), RESPONSE, seconds);
    this.lag.lerp(this.pull, 1 - Math.exp(-RESPONSE * seconds));
    const step = Math.PI * this.footfalls.at(blend);
    const breath = BREATH * Math.sin((2 * Math.PI * (tick + blend) * TICK) / BREATH_PERIOD);
    const pitch = this.lag.y + breath - 0.6 * this.bob * Math.cos(2 * step);
    this.object.rotation.set(pitch, this.lag.x + this.bob * Math.sin(step), this.lag.x);
  }

  dispose(): void {
    this.puppet?.dispose();
    this.object.removeFromParent();
  }
}
