import type { Mission } from '../../../content/level/load-level.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { Simulation } from '../../../game/simulation.ts';
import { applyAppearances } from '../../../rules/appearance/apply-appearances.ts';
import { add, type Vec } from '../../../space/math/vector.ts';
import { Position, place, positionOf } from '../../../space/placement.ts';
import type { Viewpoint } from '../../../space/terrain/room.ts';
import type { View } from '../../../view/view.ts';
import { Trial, type TrialStimulus } from './trial.ts';

const WORK_LIGHT = 0.16;
/** Debounce delay in milliseconds. In a burst of edits only the gizmos update, and the scene is rebuilt after the last. */
const DEBOUNCE_MS = 300;

/**
 * Renders the level with the game's view, before its first tick or during a trial. The scene is built only when it is
 * drawn.
 */
export class LevelPreview {
  trial: Trial | undefined;
  /** Increments on each visible change that is not an edit. */
  version = 0;
  private initial: { readonly mission: Mission; readonly game: Simulation } | undefined;
  private shown: ReadonlyGame | undefined;
  private isBuilding = false;
  private newest: { readonly mission: Mission; readonly since: number } | undefined;
  /** The original positions of the entities that are being dragged, by id. */
  private readonly originalPositions = new Map<string, Vec>();

  constructor(
    private readonly view: View,
    private readonly onChange: () => void,
  ) {}

  /** Returns false if the scene for this version of the level is not ready yet. */
  draw(mission: Mission, vantage: Viewpoint, seconds: number, workLight: boolean): boolean {
    if (this.newest?.mission !== mission) this.newest = { mission, since: performance.now() };
    if (this.shown && performance.now() - this.newest.since < DEBOUNCE_MS) return false;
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

  /** Advances the trial. Call it every frame. Returns true while a trial is running. */
  advance(mission: Mission, seconds: number): boolean {
    if (this.trial && this.trial.game.level !== mission) this.endTrial();
    const { trial } = this;
    if (!trial || trial.isOver) return false;
    trial.advance(seconds, () => this.shown === trial.game && !this.isBuilding && this.view.afterTick());
    return true;
  }

  /** Shows entities at an offset during a drag, without editing the level. With no ids, it puts them all back. */
  previewMove(ids: readonly string[], by: Vec): void {
    const world = this.initial?.game.world;
    if (!world) return;
    for (const [id, at] of this.originalPositions) place(world, world.named(id), at);
    this.originalPositions.clear();
    this.version++;
    for (const id of ids.filter((each) => world.has(world.named(each), Position))) {
      this.originalPositions.set(id, positionOf(world, world.named(id)));
      place(world, world.named(id), add(positionOf(world, world.named(id)), by));
    }
  }

  beginTrial(mission: Mission, title: string, stimulus: TrialStimulus): void {
    this.trial = new Trial(this.gameOf(mission), title, stimulus);
    this.version++;
    this.onChange();
  }

  endTrial(): void {
    this.trial = undefined;
    this.onChange();
  }

  /** Hands the view back to the game. */
  release(): void {
    this.view.workLight = 0;
    this.trial = this.shown = undefined;
  }

  private gameOf(mission: Mission): Simulation {
    if (this.initial?.mission === mission) return this.initial.game;
    const game = new Simulation(mission);
    applyAppearances(game);
    this.originalPositions.clear();
    this.initial = { mission, game };
    return game;
  }
}
