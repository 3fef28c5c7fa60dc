import {
  Journal,
  World,
  hashWorld,
  type Delta,
  type Entity,
  type Moment,
  type Query,
  type Snapshot,
  type Value,
} from '../ecs/index.ts';
import { beginBudget, endBudget } from '../rules/budget.ts';
import { firstCause, type Cause } from '../rules/cause.ts';
import { clearEventQueue } from '../rules/events/event-queue.ts';
import { Globals, globalsOf, type Difficulty } from '../rules/globals.ts';
import { PLAYER_ID } from '../rules/names.ts';
import { Reactor } from '../rules/react/reactor.ts';
import { reconcileSources } from '../rules/react/sources.ts';
import { TickRecord } from '../rules/record.ts';
import type { Rulebook } from '../rules/rulebook.ts';
import { contextOf, type Context, type Probe, type Stimulation } from '../rules/stage.ts';
import type { Vec } from '../space/math/vector.ts';
import { velocityOf } from '../space/physics/properties.ts';
import { RigidBodies } from '../space/physics/rigid-bodies.ts';
import { vectorOf } from '../space/placement.ts';
import type { Space } from '../space/space.ts';
import type { Moon } from '../space/terrain/terrain.ts';
import { bakeNavigation } from './ai/bake-navigation.ts';
import { compileTypedExpression } from './console.ts';
import { Gait, velocityOfWalker } from './core/character.ts';
import { IDLE, type Command } from './core/command.ts';
import type { Game } from './core/game.ts';
import { instigatorOf } from './core/instigator.ts';
import { createSpace, type Level } from './core/level.ts';
import type { ReadonlyGame } from './core/readonly-game.ts';
import { layOutFluids } from './fluids/pour.ts';
import { packInventories } from './inventory/inventory.ts';
import { Flight } from './missiles/missiles.ts';
import { poseMovers } from './movers/pose-movers.ts';
import { spawnPlayer } from './player/spawn-player.ts';
import { applyDifficulty } from './story/difficulty.ts';
import { trackRoomChanges } from './story/room-triggers.ts';
import { seatEverything } from './support/supports.ts';
import { SYSTEMS } from './systems.ts';

/** One game of one level. A level, a seed and the commands given to `step` decide all that happens in it. */
export class Simulation implements Game, ReadonlyGame {
  /** A cached copy of `Globals.tick`, which is read too often to be looked up. */
  tick = 0;
  readonly world: World;
  readonly space: Space;
  readonly rules: Rulebook;
  readonly moon: Moon;
  readonly rigidBodies: RigidBodies;
  readonly record = new TickRecord();
  probe: Probe | undefined;
  private readonly journal: Journal;
  private readonly reactor = new Reactor(this);
  private readonly byType = new Map<Entity, Query>();

  constructor(
    readonly level: Level,
    seed = 0,
    difficulty: Difficulty = 'normal',
  ) {
    this.world = new World(level.declarations);
    this.world.restore(level.origin.root);
    this.journal = new Journal(this.world, level.origin);
    this.world.add(globalsOf(this.world), Globals, { seed, difficulty });
    this.space = createSpace(this.world, level);
    this.rules = level.rules;
    this.moon = level.terrain.moon;
    this.rigidBodies = new RigidBodies(this.world, this.space);
    applyDifficulty(this.world, difficulty);
    for (const entity of this.instances(this.rules.types.Object)) reconcileSources(this, entity);
    layOutFluids(this);
    spawnPlayer(this);
    packInventories(this.world);
    poseMovers(this);
    seatEverything(this);
    this.space.bodies.reset();
    trackRoomChanges(this, true);
    bakeNavigation(this);
  }

  get player(): Entity {
    return this.world.named(PLAYER_ID);
  }

  get outcome(): 'playing' | 'won' | 'lost' {
    return this.world.get(globalsOf(this.world), Globals.outcome);
  }

  get difficulty(): Difficulty {
    return this.world.get(globalsOf(this.world), Globals.difficulty);
  }

  step(command: Command = IDLE): void {
    this.record.beginTick();
    clearEventQueue(this);
    this.world.set(globalsOf(this.world), Globals.tick, ++this.tick);
    this.probe?.beforeSystems?.();
    const { budget } = this.space;
    beginBudget(this);
    for (const [name, system] of SYSTEMS) {
      budget.beginPhase();
      system(this, command);
      this.probe?.afterSystem?.(name);
      budget.beginPhase();
      this.reactor.drain();
    }
    endBudget(this);
  }

  /**
   * Evaluates an expression with the player as `$self`. It changes nothing, and throws a `CompileError` if it is
   * invalid.
   */
  evaluate(expression: unknown): Value {
    return compileTypedExpression(this.level, expression).evaluate(this.contextFor(this.player));
  }

  contextFor(self: Entity): Context {
    return contextOf(this, self);
  }

  snapshot(): Snapshot {
    return this.world.snapshot();
  }

  restore(snapshot: Snapshot): void {
    this.world.restore(snapshot);
    this.record.forgetAfter(0);
    this.syncWithWorld();
  }

  /** Commits the current state to the journal, as an immutable moment that `goTo` can return to. */
  moment(): Moment {
    return this.journal.commit();
  }

  /** @param moment A moment from any simulation of this level. */
  goTo(moment: Moment): void {
    this.journal.goTo(moment);
    this.syncWithWorld();
  }

  /** Applies a delta. The game must be in the state that the delta starts from. */
  apply(delta: Delta): void {
    this.world.apply(delta);
    this.syncWithWorld();
  }

  /** Creates an independent game that starts from a moment. */
  fork(moment = this.moment()): Simulation {
    const fork = new Simulation(this.level);
    fork.goTo(moment);
    return fork;
  }

  hash(): string {
    return hashWorld(this.world);
  }

  stimulate(stimulation: Stimulation, cause?: Cause): boolean {
    return this.reactor.enqueue(stimulation, cause ?? firstCause(instigatorOf(this.world, stimulation.source)));
  }

  deliverAll(): void {
    this.reactor.drain();
  }

  instances(type: Entity): readonly Entity[] {
    let query = this.byType.get(type);
    if (!query) this.byType.set(type, (query = this.world.query((entity) => this.world.is(entity, type))));
    return query.result;
  }

  velocityOf(entity: Entity): Vec {
    const { world } = this;
    if (world.has(entity, Gait)) return velocityOfWalker(world, entity);
    return world.has(entity, Flight) ? vectorOf(world, entity, Flight) : velocityOf(world, entity);
  }

  private syncWithWorld(): void {
    this.tick = this.world.get(globalsOf(this.world), Globals.tick);
    this.space.bodies.reset();
    this.record.beginTick();
  }
}
