import { Mesh } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { Gait } from '../../game/core/character.ts';
import { Pose } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { AnimationClip } from '../animation/animation-clip.ts';
import { Bones } from '../animation/bones.ts';
import { CharacterAnimator } from '../animation/character-animator.ts';
import { Drive } from '../animation/drive.ts';
import { JointVisibility } from '../animation/joint-visibility.ts';
import type { Posture } from '../animation/rig.ts';
import type { TickTransition } from '../animation/tick-transition.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { BuiltModel } from './model-cache.ts';

/** One mesh of a model, whose joints are animated from an entity. Its owner sets the mesh's transform. */
export class ModelInstance {
  readonly mesh: Mesh;
  private readonly bones: Bones | undefined;
  private readonly posture: Posture | undefined;
  private readonly drives: readonly Drive[];
  private readonly parts: JointVisibility | undefined;
  private animator: CharacterAnimator | undefined;
  private stale = true;

  /** @param isBody True if the mesh shows the entity itself, and so follows its states, `Pose`, `Gait` and `Head`. */
  constructor(
    private readonly game: ReadonlyGame,
    private readonly entity: Entity,
    readonly model: BuiltModel,
    { surface, imported }: MaterialLibrary,
    private readonly isBody = true,
  ) {
    const { geometry, rig, drives } = model;
    this.drives = drives.map(({ spec, clip }) => new Drive(game.world, spec, clip));
    this.bones = rig && new Bones(rig);
    this.parts = rig && isBody ? new JointVisibility(game, entity, rig) : undefined;
    this.posture = rig?.createPosture();
    this.mesh = this.bones
      ? this.bones.createSkinnedMesh(geometry, surface).add(...this.bones.skeleton.bones)
      : new Mesh(geometry, surface);
    imported.applyTo(this.mesh);
  }

  get isCharacter(): boolean {
    return this.animator !== undefined;
  }

  /** Whether the pose changes in every frame, as a character's does unless it lies limp. */
  private get isAnimating(): boolean {
    return this.animator?.isAtRest === false;
  }

  /** Reads the entity's state after a tick. Nothing is blended across a jump in time. */
  readTick(transition: TickTransition): void {
    const { game, entity, model } = this;
    if (!model.rig) return;
    if (this.isBody && !this.animator && (game.world.has(entity, Pose) || game.world.has(entity, Gait))) {
      this.animator = new CharacterAnimator(game, entity, model, model.rig);
      this.animator.readTick('jumped');
    } else this.animator?.readTick(transition);
    for (const drive of this.drives) if (drive.readTick(entity, transition !== 'played')) this.stale = true;
    if (this.parts?.read() || transition === 'jumped') this.stale = true;
  }

  /** @returns Whether its pose changed. */
  update(blend: number, seconds: number): boolean {
    const { bones, posture, animator } = this;
    if (!bones || !posture) return false;
    for (const drive of this.drives) if (drive.advance(blend, seconds)) this.stale = true;
    if (!this.stale && !this.isAnimating) return false;
    this.stale = false;
    posture.fill(0);
    animator?.apply(posture, blend, seconds);
    for (const drive of this.drives) drive.apply(posture);
    this.parts?.apply(posture);
    bones.setPosture(posture);
    this.mesh.visible = !animator?.hidden;
    return true;
  }

  /** Holds the last pose of an animation. Use this instead of `readTick` and `update`. */
  freeze(clip: AnimationClip): void {
    if (!this.bones || !this.posture) return;
    clip.add(this.posture, clip.spec.seconds);
    this.bones.setPosture(this.posture);
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.bones?.skeleton.dispose();
  }
}
