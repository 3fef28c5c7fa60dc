import type { Object3D } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { Tint } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { appearanceOf, type Appearance } from '../../rules/appearance/appearance.ts';
import type { Body } from '../../space/collision/body.ts';
import { expandBox, type Box } from '../../space/math/box.ts';
import { distance } from '../../space/math/vector.ts';
import { Scale } from '../../space/placement.ts';
import type { TickTransition } from '../animation/tick-transition.ts';
import type { ShadowCaster } from '../lighting/casters.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { BuiltModel } from './model-cache.ts';
import { ModelInstance } from './model-instance.ts';
import { overlayFinishOf, type OverlayFinish } from './overlay-finish.ts';
import { placeBetween } from './place-between.ts';

/** A move of more than this many metres in one tick is a teleport, and is not interpolated. */
const TELEPORT_DISTANCE = 2;
/** Distance in metres that a character's limbs and weapons may reach beyond its body. */
const ARMS_LENGTH = 0.8;

/** Rules raise `Tint.char` in steps. The picture closes this fraction of the gap in a second. */
const CHAR_RATE = 2;

let versions = 0;

function isSamePlacement(a: Body, b: Body): boolean {
  const sameRotation = (['x', 'y', 'z', 'w'] as const).every((part) => a.rotation[part] === b.rotation[part]);
  const apart = distance(a.origin, b.origin) + distance(a.bounds.max, b.bounds.max);
  return sameRotation && apart === 0 && a.opaque === b.opaque;
}

/** The mesh of one placed entity, interpolated between its last two ticks. */
export class EntityView implements ShadowCaster {
  version = ++versions;
  private readonly instance: ModelInstance;
  private appearance: Appearance | undefined;
  private overlayFinish: OverlayFinish = {};
  private char = 0;
  private before: Body;
  /** The body at which the mesh was last placed. Undefined while the mesh is being interpolated. */
  private restsAt: Body | undefined;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly materials: MaterialLibrary,
    private body: Body,
    readonly model: BuiltModel,
  ) {
    this.before = body;
    this.instance = new ModelInstance(game, body.entity, model, materials);
    this.object.matrixAutoUpdate = false;
    this.readTick(body, 'jumped');
  }

  get entity(): Entity {
    return this.body.entity;
  }

  get object(): Object3D {
    return this.instance.mesh;
  }

  get bounds(): Box {
    return this.instance.isCharacter ? expandBox(this.body.bounds, ARMS_LENGTH) : this.body.bounds;
  }

  get castsShadow(): boolean {
    return this.object.visible && (this.body.opaque || this.instance.isCharacter);
  }

  /** Reads the entity's state after a tick. */
  readTick(measured: Body, transition: TickTransition): void {
    // A rewind may rebuild every body. Keep the old one if it has not moved, so that its shadows are not redrawn.
    const body = transition === 'rewound' && isSamePlacement(measured, this.body) ? this.body : measured;
    const jumped =
      transition !== 'played' || (body !== this.body && distance(body.origin, this.body.origin) > TELEPORT_DISTANCE);
    this.before = jumped ? body : this.body;
    this.body = body;
    if (transition !== 'played') this.char = this.game.world.get(body.entity, Tint.char);
    this.instance.readTick(transition);
    const appearance = appearanceOf(this.game, body.entity);
    if (appearance !== this.appearance) this.overlayFinish = overlayFinishOf(appearance, this.materials);
    this.appearance = appearance;
  }

  update(blend: number, seconds: number, highlighted: boolean): void {
    const { object, entity } = this;
    const { world } = this.game;
    const posed = this.instance.update(blend, seconds);
    const moved = this.restsAt !== this.body;
    if (moved) this.place(blend);
    if (posed || moved) {
      this.version = ++versions;
      // Shadows are drawn before the scene, so the matrices must be updated now and not by the scene's render.
      object.updateMatrixWorld(true);
    }
    this.char += (world.get(entity, Tint.char) - this.char) * Math.min(1, seconds * CHAR_RATE);
    const shade = world.get(entity, Tint.shade);
    const glow = Math.max(world.get(entity, Tint.glow), this.appearance?.glow ?? 0);
    this.materials.setFinish(object, {
      shade,
      char: this.char,
      glow,
      highlight: Number(highlighted),
      ...this.overlayFinish,
    });
  }

  dispose(): void {
    this.instance.dispose();
  }

  private place(blend: number): void {
    const { object, before, body } = this;
    placeBetween(object, before, body, blend);
    object.scale.copy(this.game.world.read(body.entity, Scale));
    object.updateMatrix();
    this.restsAt = before === body ? body : undefined;
  }
}
