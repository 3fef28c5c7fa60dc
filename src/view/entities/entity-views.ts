import { Group, type Object3D } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { Model } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Focus } from '../../game/interaction/properties.ts';
import { Scale, Shape } from '../../space/placement.ts';
import { tickTransitionOf, type TickTransition } from '../animation/tick-transition.ts';
import type { Caster } from '../lighting/casters.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { Blueprint, Blueprints } from './blueprints.ts';
import { CarriedBodyView } from './carried-body-view.ts';
import { EntityView } from './entity-view.ts';
import { HeldTool } from './held-tool.ts';

/** Keeps one mesh for each placed entity that has something to show, and the tool in the player's hands. */
export class EntityViews {
  readonly group: Object3D = new Group();
  /** To be made a child of the camera. */
  readonly hands: Object3D;
  private readonly tool: HeldTool;
  private readonly burden: CarriedBodyView;
  private readonly byEntity = new Map<Entity, EntityView>();
  private tick = 0;
  private changes = 0;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly blueprints: Blueprints,
    private readonly materials: MaterialLibrary,
  ) {
    this.tool = new HeldTool(game, blueprints, materials);
    this.hands = this.tool.object;
    this.burden = new CarriedBodyView(game, blueprints, materials, this.hands);
    this.read('leapt');
    this.update(1, 0);
  }

  afterTick(): void {
    this.read(tickTransitionOf(this.tick, this.game.tick));
  }

  /**
   * @param blend From 0 to 1, between the last two ticks.
   * @param seconds Since the last frame.
   */
  update(blend: number, seconds: number): void {
    const { world, player } = this.game;
    // A restore, or an edit while paused, changes the World with no tick.
    if (this.changes !== this.countChanges()) this.read('leapt');
    const focus = world.links(Focus).target(player);
    for (const thing of this.byEntity.values()) thing.update(blend, seconds, thing.entity === focus);
    this.tool.update(blend, seconds);
  }

  objectsOf(wanted: (entity: Entity) => boolean): Object3D[] {
    return [...this.byEntity.values()].filter(({ entity }) => wanted(entity)).map(({ object }) => object);
  }

  /** Opaque bodies, and figures. */
  *casters(): Iterable<Caster> {
    for (const thing of this.byEntity.values()) if (thing.castsShadow) yield thing;
  }

  dispose(): void {
    for (const thing of this.byEntity.values()) thing.dispose();
    this.byEntity.clear();
    this.burden.dispose();
    this.tool.dispose();
    this.group.removeFromParent();
  }

  private read(passage: TickTransition): void {
    const { world, space, tick } = this.game;
    this.tick = tick;
    this.changes = this.countChanges();
    for (const [entity, thing] of this.byEntity) {
      const body = space.bodies.of(entity);
      if (body && this.blueprintOf(entity) === thing.blueprint) thing.read(body, passage);
      else {
        thing.dispose();
        this.byEntity.delete(entity);
      }
    }
    for (const entity of world.all(Model)) this.admit(entity);
    for (const entity of world.all(Shape)) this.admit(entity);
    this.tool.read(passage);
    this.burden.read();
  }

  private admit(entity: Entity): void {
    const body = this.byEntity.has(entity) ? undefined : this.game.space.bodies.of(entity);
    const blueprint = body && this.blueprintOf(entity);
    if (!body || !blueprint) return;
    const thing = new EntityView(this.game, this.materials, body, blueprint);
    this.byEntity.set(entity, thing);
    this.group.add(thing.object);
  }

  private blueprintOf(entity: Entity): Blueprint | undefined {
    const { world, player } = this.game;
    if (entity === player) return undefined;
    const model = this.blueprints.of(world.get(entity, Model.asset), world.get(entity, Scale.y));
    if (model || !world.has(entity, Shape) || !world.get(entity, Shape.solid)) return model;
    return this.blueprints.plain(world.read(entity, Shape));
  }

  private countChanges(): number {
    return this.game.world.reshaped.end + this.game.world.rewritten.end;
  }
}
