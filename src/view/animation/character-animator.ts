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
import type { Blueprint } from '../entities/blueprints.ts';
import { seededRandom } from '../util/random.ts';
import type { Clip } from './clip.ts';
import { Footfalls } from './footfalls.ts';
import { Legs, type Travel } from './legs.ts';
import { slotOf, type Posture, type Rig } from './rig.ts';
import { Stances } from './stances.ts';
import type { TickTransition } from './tick-transition.ts';

/** Degrees that a neck turns, and that it nods. */
const MAX_TURN = 85;
const MAX_NOD = 50;
/** Per second: how quickly the head takes up a new direction. */
const GLANCE = 14;

/** Poses someone from his `Pose`, `Gait` and `Head`: stance, action, what he holds, gait and gaze, in that order. */
export class CharacterAnimator {
  private readonly stances: Stances;
  private readonly legs: Legs;
  /** For each joint, how much a gait may move it. */
  private readonly freedom: Float32Array;
  private readonly footfalls = new Footfalls();
  /** Degrees, and degrees a second. */
  private facing = 0;
  private turning = 0;
  private yaw = 0;
  private pitch = 0;
  private afresh = true;
  private backwards = false;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly entity: Entity,
    private readonly blueprint: Blueprint,
    private readonly rig: Rig,
  ) {
    this.stances = new Stances(seededRandom(entity)() * 10);
    this.legs = new Legs(rig, blueprint.gaits);
    this.freedom = new Float32Array(rig.joints.length);
  }

  get hidden(): boolean {
    return this.stances.hidden;
  }

  /** He lies still, and needs no posing until his stance changes. */
  get inert(): boolean {
    return this.stances.restsIn(this.stance);
  }

  private get stance(): Clip | undefined {
    return this.blueprint.clips.get(this.game.world.get(this.entity, Pose.stance));
  }

  read(passage: TickTransition): void {
    const afresh = passage !== 'played';
    const { world } = this.game;
    this.footfalls.read(world, this.entity, afresh);
    const facing = yawOf(forwardOf(rotationOf(world, this.entity)));
    this.turning = afresh ? 0 : Math.abs(wrapAngle(facing - this.facing)) / TICK;
    this.facing = facing;
    this.afresh ||= afresh;
    this.backwards = passage === 'rewound';
    if (passage === 'leapt') this.stances.forget();
  }

  apply(posture: Posture, blend: number, seconds: number): void {
    const { stances, legs, freedom, blueprint } = this;
    const settling = this.afresh ? Infinity : seconds;
    this.afresh = false;
    freedom.fill(1);
    if (this.backwards) stances.retreat(this.stance, seconds);
    else stances.advance(this.stance, seconds);
    stances.apply(posture, freedom);
    const { vigour } = stances;
    this.act(posture, blend, vigour);
    blueprint.hold?.override(posture, 0, vigour);
    blueprint.hold?.restrain(freedom, 1);
    const travel = this.travel(blend);
    legs.advance(travel, settling);
    legs.apply(posture, travel, freedom, vigour);
    this.look(posture, settling, vigour);
  }

  private act(posture: Posture, blend: number, vigour: number): void {
    const { world, tick } = this.game;
    const clip = this.blueprint.clips.get(world.get(this.entity, Pose.action));
    if (!clip) return;
    const time = (tick - 1 + blend - world.get(this.entity, Pose.began)) * TICK;
    const { fade, seconds } = clip.spec;
    const weight = vigour * MathUtils.smoothstep(Math.min(time, seconds - time), 0, fade);
    clip.override(posture, time, weight);
    clip.restrain(this.freedom, weight);
  }

  private travel(blend: number): Travel {
    const { world } = this.game;
    const velocity = world.read(this.entity, Gait);
    return {
      speed: Math.hypot(velocity.x, velocity.z),
      bearing: Math.atan2(-velocity.x, -velocity.z) - MathUtils.degToRad(this.facing),
      turning: this.turning,
      steps: this.footfalls.at(blend),
      stride: world.get(this.entity, Walker.stride) / world.get(this.entity, Scale.z),
    };
  }

  private look(posture: Posture, seconds: number, vigour: number): void {
    const { world } = this.game;
    if (!world.has(this.entity, Head)) return;
    const yaw = MathUtils.clamp(wrapAngle(world.get(this.entity, Head.yaw) - this.facing), -MAX_TURN, MAX_TURN);
    const pitch = MathUtils.clamp(world.get(this.entity, Head.pitch), -MAX_NOD, MAX_NOD);
    this.yaw = MathUtils.damp(this.yaw, yaw, GLANCE, seconds);
    this.pitch = MathUtils.damp(this.pitch, pitch, GLANCE, seconds);
    this.rig.joints.forEach(({ look }, joint) => {
      posture[slotOf(joint, 'yaw')] += this.yaw * look * vigour;
      posture[slotOf(joint, 'pitch')] += this.pitch * look * vigour;
    });
  }
}
