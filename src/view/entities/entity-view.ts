import type { Object3D } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { Tint } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { appearanceOf, type Appearance } from '../../rules/appearance/appearance.ts';
import type { Body } from '../../space/collision/body.ts';
import { grow, type Box } from '../../space/math/box.ts';
import { distance } from '../../space/math/vector.ts';
import { Scale } from '../../space/placement.ts';
import type { TickTransition } from '../animation/tick-transition.ts';
import type { Caster } from '../lighting/casters.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { Blueprint } from './blueprints.ts';
import { dressingOf, type Dressing } from './dressing.ts';
import { ModelInstance } from './model-instance.ts';
import { placeBetween } from './place-between.ts';

/** Metres in one tick. What goes further was put there, and is not seen on the way. */
const TELEPORT = 2;
/** Metres that a figure's limbs and arms reach beyond its body. */
const ARMS_LENGTH = 0.8;

let versions = 0;

function coincide(a: Body, b: Body): boolean {
  const turnedAlike = (['x', 'y', 'z', 'w'] as const).every((part) => a.rotation[part] === b.rotation[part]);
  const apart = distance(a.origin, b.origin) + distance(a.bounds.max, b.bounds.max);
  return turnedAlike && apart === 0 && a.opaque === b.opaque;
}

/** One placed entity, drawn between where it was and where it is. */
export class EntityView implements Caster {
  version = ++versions;
  private readonly puppet: ModelInstance;
  private appearance: Appearance | undefined;
  private dressing: Dressing = {};
  private before: Body;
  /** The body at which the mesh rests, unless it is on its way. */
  private restsAt: Body | undefined;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly materials: MaterialLibrary,
    private body: Body,
    readonly blueprint: Blueprint,
  ) {
    this.before = body;
    this.puppet = new ModelInstance(game, body.entity, blueprint, materials);
    this.object.matrixAutoUpdate = false;
    this.read(body, 'leapt');
  }

  get entity(): Entity {
    return this.body.entity;
  }

  get object(): Object3D {
    return this.puppet.mesh;
  }

  get bounds(): Box {
    return this.puppet.isFigure ? grow(this.body.bounds, ARMS_LENGTH) : this.body.bounds;
  }

  get castsShadow(): boolean {
    return this.object.visible && (this.body.opaque || this.puppet.isFigure);
  }

  /** Takes in a tick. */
  read(measured: Body, passage: TickTransition): void {
    // A jump in time may measure every body anew. One that has not moved must keep its shadows.
    const body = passage === 'rewound' && coincide(measured, this.body) ? this.body : measured;
    const jumped = passage !== 'played' || (body !== this.body && distance(body.origin, this.body.origin) > TELEPORT);
    this.before = jumped ? body : this.body;
    this.body = body;
    this.puppet.read(passage);
    const appearance = appearanceOf(this.game, body.entity);
    if (appearance !== this.appearance) this.dressing = dressingOf(appearance, this.materials);
    this.appearance = appearance;
  }

  update(blend: number, seconds: number, highlighted: boolean): void {
    const { object, entity } = this;
    const { world } = this.game;
    const posed = this.puppet.update(blend, seconds);
    const moved = this.restsAt !== this.body;
    if (moved) this.place(blend);
    if (posed || moved) {
      this.version = ++versions;
      // Shadows are drawn before the scene, which would otherwise be the first to bring these up to date.
      object.updateMatrixWorld(true);
    }
    const shade = world.get(entity, Tint.shade);
    const glow = Math.max(world.get(entity, Tint.glow), this.appearance?.glow ?? 0);
    this.materials.setFinish(object, { shade, glow, highlight: Number(highlighted), ...this.dressing });
  }

  dispose(): void {
    this.puppet.dispose();
  }

  private place(blend: number): void {
    const { object, before, body } = this;
    placeBetween(object, before, body, blend);
    object.scale.copy(this.game.world.read(body.entity, Scale));
    object.updateMatrix();
    this.restsAt = before === body ? body : undefined;
  }
}
