import type { Object3D } from 'three';
import { NOBODY } from '../../ecs/index.ts';
import { Carries } from '../../game/core/possession.ts';
import { Model } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Position } from '../../space/placement.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { Blueprints } from './blueprints.ts';
import { ModelInstance } from './model-instance.ts';

/** The animation that lays a model over the player's shoulder, in the eye's frame. */
const CARRIED = 'carried';

/** What the player carries that has no place of its own: a body on his shoulder, in its own clothes. */
export class CarriedBodyView {
  private puppet: ModelInstance | undefined;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly blueprints: Blueprints,
    private readonly materials: MaterialLibrary,
    private readonly hands: Object3D,
  ) {}

  read(): void {
    const { world, player } = this.game;
    const load = world.links(Carries).target(player);
    const shouldered = load !== NOBODY && !world.has(load, Position);
    const blueprint = shouldered ? this.blueprints.of(world.get(load, Model.asset)) : undefined;
    const clip = blueprint?.clips.get(CARRIED);
    if (blueprint === this.puppet?.blueprint) return;
    this.dispose();
    if (!blueprint || !clip) return;
    this.puppet = new ModelInstance(this.game, load, blueprint, this.materials, false);
    this.puppet.freeze(clip);
    this.puppet.mesh.frustumCulled = false;
    this.hands.add(this.puppet.mesh);
  }

  dispose(): void {
    this.puppet?.dispose();
    this.puppet = undefined;
  }
}
