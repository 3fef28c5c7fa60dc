import type { Object3D } from 'three';
import { NOBODY } from '../../ecs/index.ts';
import { Carries } from '../../game/core/possession.ts';
import { Model } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Position } from '../../space/placement.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { ModelCache } from './model-cache.ts';
import { ModelInstance } from './model-instance.ts';

/** The animation that lays a model over the player's shoulder, in camera space. */
const CARRIED = 'carried';

/** Draws a body that the player carries on a shoulder, with the body's own model. Such an entity has no `Position`. */
export class CarriedBodyView {
  private instance: ModelInstance | undefined;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly models: ModelCache,
    private readonly materials: MaterialLibrary,
    private readonly hands: Object3D,
  ) {}

  readTick(): void {
    const { world, player } = this.game;
    const load = world.links(Carries).target(player);
    const shouldered = load !== NOBODY && !world.has(load, Position);
    const model = shouldered ? this.models.get(world.get(load, Model.asset)) : undefined;
    const clip = model?.clips.get(CARRIED);
    if (model === this.instance?.model) return;
    this.dispose();
    if (!model || !clip) return;
    this.instance = new ModelInstance(this.game, load, model, this.materials, false);
    this.instance.freeze(clip);
    this.instance.mesh.frustumCulled = false;
    this.hands.add(this.instance.mesh);
  }

  dispose(): void {
    this.instance?.dispose();
    this.instance = undefined;
  }
}
