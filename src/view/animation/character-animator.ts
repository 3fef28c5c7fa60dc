import { MathUtils } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { Gait, Head, Walker } from '../../game/core/character.ts';
import { Pose } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { forwardOf } from '../../space/math/quaternion.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { yawOf } from '../../space/math/vector.ts';
import { Scale, rotationOf } from '../../space/placement.ts';
import type { BuiltModel } from '../entities/model-cache.ts';
import { seededRandom } from '../util/random.ts';
import type { AnimationClip } from './animation-clip.ts';
import { GaitBlender, type Travel } from './gait-blender.ts';
import { postureIndex, type Posture, type Rig } from './rig.ts';
import { StanceMixer } from './stance-mixer.ts';
import { StepCounter } from './step-counter.ts';
import type { TickTransition } from './tick-transition.ts';

/** The most degrees that the head turns sideways, and up or down. */
const MAX_TURN = 85;
const MAX_NOD = 50;
/** Damping rate, per second, at which the head turns to a new direction. */
const HEAD_RESPONSE = 14;

/**
 * Poses a character from its `Pose`, `Gait` and `Head`. The layers are stance, action, held item, gait and gaze, in
 * that order.
 */
export class CharacterAnimator {
  private readonly stances: StanceMixer;
  private readonly gaits: GaitBlender;
  /** For each joint, the weight from 0 to 1 with which a gait may move it. */
  private readonly gaitMask: Float32Array;
  private readonly stepCounter = new StepCounter();
  /** The body's yaw in degrees, and its turning speed in degrees a second. */
  private facing = 0;
  private turning = 0;
  private yaw = 0;
  private pitch = 0;
  private snap = true;
  private backwards = false;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly entity: Entity,
    private readonly model: BuiltModel,
    private readonly rig: Rig,
  ) {
    this.stances = new StanceMixer(seededRandom(entity)() * 10);
    this.gaits = new GaitBlender(rig, model.gaits);
    this.gaitMask = new Float32Array(rig.joints.length);
  }

  get hidden(): boolean {
    return this.stances.hidden;
  }

  /** Whether the character lies still, and so needs no posing until its stance changes. */
  get isAtRest(): boolean {
    return this.stances.hasSettledIn(this.stance);
  }

  private get stance(): AnimationClip | undefined {
    return this.model.clips.get(this.game.world.get(this.entity, Pose.stance));
  }

  readTick(transition: TickTransition): void {
    const snap = transition !== 'played';
    const { world } = this.game;
    this.stepCounter.readTick(world, this.entity, snap);
    const facing = yawOf(forwardOf(rotationOf(world, this.entity)));
    this.turning = snap ? 0 : Math.abs(wrapAngle(facing - this.facing)) / TICK;
    this.facing = facing;
    this.snap ||= snap;
    this.backwards = transition === 'rewound';
    if (transition === 'jumped') this.stances.reset();
  }

  apply(posture: Posture, blend: number, seconds: number): void {
    const { stances, gaits, gaitMask, model } = this;
    const dampSeconds = this.snap ? Infinity : seconds;
    this.snap = false;
    gaitMask.fill(1);
    if (this.backwards) stances.rewind(this.stance, seconds);
    else stances.advance(this.stance, seconds);
    stances.apply(posture, gaitMask);
    const { activeWeight } = stances;
    this.applyAction(posture, blend, activeWeight);
    model.hold?.override(posture, 0, activeWeight);
    model.hold?.maskGait(gaitMask, 1);
    const travel = this.travel(blend);
    gaits.advance(travel, dampSeconds);
    gaits.apply(posture, travel, gaitMask, activeWeight);
    this.applyGaze(posture, dampSeconds, activeWeight);
  }

  private applyAction(posture: Posture, blend: number, activeWeight: number): void {
    const { world, tick } = this.game;
    const clip = this.model.clips.get(world.get(this.entity, Pose.action));
    if (!clip) return;
    const time = (tick - 1 + blend - world.get(this.entity, Pose.began)) * TICK;
    const { fade, seconds } = clip.spec;
    const weight = activeWeight * MathUtils.smoothstep(Math.min(time, seconds - time), 0, fade);
    clip.override(posture, time, weight);
    clip.maskGait(this.gaitMask, weight);
  }

  private travel(blend: number): Travel {
    const { world } = this.game;
    const velocity = world.read(this.entity, Gait);
    return {
      speed: Math.hypot(velocity.x, velocity.z),
      bearing: Math.atan2(-velocity.x, -velocity.z) - MathUtils.degToRad(this.facing),
      turning: this.turning,
      steps: this.stepCounter.at(blend),
      stride: world.get(this.entity, Walker.stride) / world.get(this.entity, Scale.z),
    };
  }

  private applyGaze(posture: Posture, seconds: number, activeWeight: number): void {
    const { world } = this.game;
    if (!world.has(this.entity, Head)) return;
    const yaw = MathUtils.clamp(wrapAngle(world.get(this.entity, Head.yaw) - this.facing), -MAX_TURN, MAX_TURN);
    const pitch = MathUtils.clamp(world.get(this.entity, Head.pitch), -MAX_NOD, MAX_NOD);
    this.yaw = MathUtils.damp(this.yaw, yaw, HEAD_RESPONSE, seconds);
    this.pitch = MathUtils.damp(this.pitch, pitch, HEAD_RESPONSE, seconds);
    this.rig.joints.forEach(({ look }, joint) => {
      posture[postureIndex(joint, 'yaw')] += this.yaw * look * activeWeight;
      posture[postureIndex(joint, 'pitch')] += this.pitch * look * activeWeight;
    });
  }
}
