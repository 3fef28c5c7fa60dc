import { Mesh } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { Gait } from '../../game/core/character.ts';
import { Pose } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Bones } from '../animation/bones.ts';
import { CharacterAnimator } from '../animation/character-animator.ts';
import type { Clip } from '../animation/clip.ts';
import { Drive } from '../animation/drive.ts';
import type { Posture } from '../animation/rig.ts';
import { ShownParts } from '../animation/shown-parts.ts';
import type { TickTransition } from '../animation/tick-transition.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { Blueprint } from './blueprints.ts';

/** One mesh of a model, whose joints are animated from an entity. Its owner sets the mesh's transform. */
export class ModelInstance {
  readonly mesh: Mesh;
  private readonly bones: Bones | undefined;
  private readonly posture: Posture | undefined;
  private readonly drives: readonly Drive[];
  private readonly parts: ShownParts | undefined;
  private animator: CharacterAnimator | undefined;
  private stale = true;

  /** @param isBody True if the mesh shows the entity itself, and so follows its states, `Pose`, `Gait` and `Head`. */
  constructor(
    private readonly game: ReadonlyGame,
    private readonly entity: Entity,
    readonly blueprint: Blueprint,
    { surface, imported }: MaterialLibrary,
    private readonly isBody = true,
  ) {
    const { geometry, rig, drives } = blueprint;
    this.drives = drives.map(({ spec, clip }) => new Drive(game.world, spec, clip));
    this.bones = rig && new Bones(rig);
    this.parts = rig && isBody ? new ShownParts(game, entity, rig) : undefined;
    this.posture = rig?.rest();
    this.mesh = this.bones
      ? this.bones.skin(geometry, surface).add(...this.bones.skeleton.bones)
      : new Mesh(geometry, surface);
    imported.applyTo(this.mesh);
  }

  get isFigure(): boolean {
    return this.animator !== undefined;
  }

  /** Whether the pose changes in every frame, as a character's does unless it lies limp. */
  private get isAnimating(): boolean {
    return this.animator?.inert === false;
  }

  /** Reads the entity's state after a tick. Nothing is blended across a jump in time. */
  read(transition: TickTransition): void {
    const { game, entity, blueprint } = this;
    if (!blueprint.rig) return;
    if (this.isBody && !this.animator && (game.world.has(entity, Pose) || game.world.has(entity, Gait))) {
      this.animator = new CharacterAnimator(game, entity, blueprint, blueprint.rig);
      this.animator.read('jumped');
    } else this.animator?.read(transition);
    for (const drive of this.drives) if (drive.read(entity, transition !== 'played')) this.stale = true;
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
    bones.assume(posture);
    this.mesh.visible = !animator?.hidden;
    return true;
  }

  /** Holds the last pose of an animation. Use this instead of `readTick` and `update`. */
  freeze(clip: Clip): void {
    if (!this.bones || !this.posture) return;
    clip.add(this.posture, clip.spec.seconds);
    this.bones.assume(this.posture);
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.bones?.skeleton.dispose();
  }
}
