import { Group, type Object3D } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { Model } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Focus } from '../../game/interaction/properties.ts';
import { Pooled } from '../../space/fields/properties.ts';
import { Scale, Shape } from '../../space/placement.ts';
import { tickTransitionOf, type TickTransition } from '../animation/tick-transition.ts';
import type { ShadowCaster } from '../lighting/casters.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import { CarriedBodyView } from './carried-body-view.ts';
import { EntityView } from './entity-view.ts';
import { HeldTool } from './held-tool.ts';
import type { BuiltModel, ModelCache } from './model-cache.ts';

/** Keeps one mesh for each placed entity that has a model or a solid shape, and draws what the player holds. */
export class EntityViews {
  readonly group: Object3D = new Group();
  /** The first-person objects. The caller makes this a child of the camera. */
  readonly hands: Object3D;
  private readonly tool: HeldTool;
  private readonly carriedBody: CarriedBodyView;
  private readonly byEntity = new Map<Entity, EntityView>();
  private tick = 0;
  private changes = 0;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly models: ModelCache,
    private readonly materials: MaterialLibrary,
  ) {
    this.tool = new HeldTool(game, models, materials);
    this.hands = this.tool.object;
    this.carriedBody = new CarriedBodyView(game, models, materials, this.hands);
    this.read('jumped');
    this.update(1, 0);
  }

  afterTick(): void {
    this.read(tickTransitionOf(this.tick, this.game.tick));
  }

  /**
   * @param blend The interpolation between the last two ticks, from 0 to 1.
   * @param seconds The time since the last frame.
   */
  update(blend: number, seconds: number): void {
    const { world, player } = this.game;
    // A restore, or an edit while paused, changes the World with no tick.
    if (this.changes !== this.countChanges()) this.read('jumped');
    const focus = world.links(Focus).target(player);
    for (const view of this.byEntity.values()) view.update(blend, seconds, view.entity === focus);
    this.tool.update(blend, seconds);
  }

  objectsOf(wanted: (entity: Entity) => boolean): Object3D[] {
    return [...this.byEntity.values()].filter(({ entity }) => wanted(entity)).map(({ object }) => object);
  }

  /** The entities that cast shadows: opaque bodies and characters. */
  *casters(): Iterable<ShadowCaster> {
    for (const view of this.byEntity.values()) if (view.castsShadow) yield view;
  }

  dispose(): void {
    for (const view of this.byEntity.values()) view.dispose();
    this.byEntity.clear();
    this.carriedBody.dispose();
    this.tool.dispose();
    this.group.removeFromParent();
  }

  private read(transition: TickTransition): void {
    const { world, space, tick } = this.game;
    this.tick = tick;
    this.changes = this.countChanges();
    for (const [entity, view] of this.byEntity) {
      const body = space.bodies.of(entity);
      if (body && this.modelOf(entity) === view.model) view.readTick(body, transition);
      else {
        view.dispose();
        this.byEntity.delete(entity);
      }
    }
    for (const entity of world.all(Model)) this.addView(entity);
    for (const entity of world.all(Shape)) this.addView(entity);
    this.tool.readTick(transition);
    this.carriedBody.readTick();
  }

  private addView(entity: Entity): void {
    const body = this.byEntity.has(entity) ? undefined : this.game.space.bodies.of(entity);
    const model = body && this.modelOf(entity);
    if (!body || !model) return;
    const view = new EntityView(this.game, this.materials, body, model);
    this.byEntity.set(entity, view);
    this.group.add(view.object);
  }

  private modelOf(entity: Entity): BuiltModel | undefined {
    const { world, player } = this.game;
    // A pool or a cloud is drawn from its cells.
    if (entity === player || world.has(entity, Pooled)) return undefined;
    const named = this.models.get(world.get(entity, Model.asset), world.get(entity, Scale.y));
    if (named || !world.has(entity, Shape) || !world.get(entity, Shape.solid)) return named;
    return this.models.forShape(world.read(entity, Shape));
  }

  private countChanges(): number {
    return this.game.world.structuralChanges.end + this.game.world.valueChanges.end;
  }
}
