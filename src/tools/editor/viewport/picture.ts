import type { Mission } from '../../../content/level/load-level.ts';
import { Simulation } from '../../../game/simulation.ts';
import { applyAppearances } from '../../../rules/appearance/apply-appearances.ts';
import { add, type Vec } from '../../../space/math/vector.ts';
import { Position, place, positionOf } from '../../../space/placement.ts';
import type { Vantage } from '../../../space/terrain/rooms.ts';
import type { View } from '../../../view/view.ts';
import { Trial, type Shot } from './trial.ts';

const WORK_LIGHT = 0.16;
/** Milliseconds. In a run of edits only the outlines follow, and the picture is built after the last. */
const CALM = 300;

/** The game's own picture of the level, before its first tick or in a trial. It is built only when it is looked at. */
export class Picture {
  trial: Trial | undefined;
  /** Counts the changes to it that come with no edit. */
  version = 0;
  private still: { readonly mission: Mission; readonly game: Simulation } | undefined;
  private shown: Simulation | undefined;
  private isBuilding = false;
  private newest: { readonly mission: Mission; readonly since: number } | undefined;
  /** Where the entities that are being dragged belong, by id. */
  private readonly lifted = new Map<string, Vec>();

  constructor(
    private readonly view: View,
    private readonly onChange: () => void,
  ) {}

  /** False if the picture of this version is not ready yet. */
  draw(mission: Mission, vantage: Vantage, seconds: number, workLight: boolean): boolean {
    if (this.newest?.mission !== mission) this.newest = { mission, since: performance.now() };
    if (this.shown && performance.now() - this.newest.since < CALM) return false;
    const game = this.trial?.game ?? this.gameOf(mission);
    if (this.isBuilding) return false;
    if (game !== this.shown) {
      this.isBuilding = true;
      void this.view.show(game, mission.art).finally(() => (this.isBuilding = false));
      this.shown = game;
      return false;
    }
    this.view.workLight = workLight ? WORK_LIGHT : 0;
    this.view.draw({ blend: 1, seconds, ...vantage });
    return true;
  }

  /** Call it at each frame. True while a trial is running. */
  advance(mission: Mission, seconds: number): boolean {
    if (this.trial && this.trial.game.level !== mission) this.endTrial();
    const { trial } = this;
    if (!trial || trial.isOver) return false;
    trial.advance(seconds, () => this.shown === trial.game && !this.isBuilding && this.view.afterTick());
    return true;
  }

  /** Shows entities moved, until an edit makes it so. With no ids, all go back. */
  lift(ids: readonly string[], by: Vec): void {
    const world = this.still?.game.world;
    if (!world) return;
    for (const [id, at] of this.lifted) place(world, world.named(id), at);
    this.lifted.clear();
    this.version++;
    for (const id of ids.filter((each) => world.has(world.named(each), Position))) {
      this.lifted.set(id, positionOf(world, world.named(id)));
      place(world, world.named(id), add(positionOf(world, world.named(id)), by));
    }
  }

  beginTrial(mission: Mission, title: string, shot: Shot): void {
    this.trial = new Trial(this.gameOf(mission), title, shot);
    this.version++;
    this.onChange();
  }

  endTrial(): void {
    this.trial = undefined;
    this.onChange();
  }

  /** Gives the view back to the game. */
  release(): void {
    this.view.workLight = 0;
    this.trial = this.shown = undefined;
  }

  private gameOf(mission: Mission): Simulation {
    if (this.still?.mission === mission) return this.still.game;
    const game = new Simulation(mission);
    applyAppearances(game);
    this.lifted.clear();
    this.still = { mission, game };
    return game;
  }
}
