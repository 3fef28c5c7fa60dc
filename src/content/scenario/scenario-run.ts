import type { Command } from '../../game/core/command.ts';
import { Simulation } from '../../game/simulation.ts';
import { Timeline } from '../../game/time/timeline.ts';
import { contextOf, type Context } from '../../rules/stage.ts';
import { TICK } from '../../space/math/time.ts';
import type { Mission } from '../level/load-level.ts';
import { readSave, writeSave } from '../save/save-file.ts';
import { restoreGame } from '../save/state.ts';

/** Thrown by a step to fail the scenario. */
export class StepFailure extends Error {}

const formatSeconds = (tick: number): string => `${Number((tick * TICK).toFixed(2))} s`;

export interface ScenarioRunOptions {
  readonly onTick?: (game: Simulation, command: Command) => void;
  /** If set, the game is saved and loaded into a new simulation every this many ticks. */
  readonly reloadEvery?: number;
  /** Whether to keep a timeline. Only a scenario with a `rewind` step needs one. */
  readonly rewinds: boolean;
}

/** The state that a scenario's steps act on: a game, its timeline and its save slots. */
export class ScenarioRun {
  /** Undefined unless the scenario rewinds. */
  readonly timeline: Timeline | undefined;
  private readonly slots = new Map<string, Uint8Array>();
  /** The tick of the last `hash` step that passed. */
  private matchedAt: number | undefined;

  constructor(
    private readonly mission: Mission,
    /** With `reloadEvery`, any tick may replace this, so do not keep a reference to it. */
    public game: Simulation,
    private readonly options: ScenarioRunOptions,
  ) {
    this.timeline = options.rewinds ? new Timeline(game) : undefined;
  }

  get context(): Context {
    return contextOf(this.game, this.game.player);
  }

  play(command: Command, ticks = 1): void {
    const { reloadEvery } = this.options;
    for (let tick = 0; tick < ticks; tick++) {
      (this.timeline ?? this.game).step(command);
      this.options.onTick?.(this.game, command);
      if (reloadEvery && this.game.tick % reloadEvery === 0) this.reload();
    }
  }

  save(slot: string): void {
    this.slots.set(slot, writeSave(this.mission, this.game));
  }

  load(slot: string): void {
    const bytes = this.slots.get(slot);
    if (!bytes) throw new StepFailure(`Nothing has been saved in the slot ${JSON.stringify(slot)}.`);
    const { state } = readSave(bytes);
    restoreGame(this.game, state);
    this.timeline?.begin(state);
  }

  expectHash(expected: string): void {
    const [actual, { tick }] = [this.game.hash(), this.game];
    if (actual !== expected) {
      const when =
        this.matchedAt === undefined
          ? `by ${formatSeconds(tick)}`
          : `between ${formatSeconds(this.matchedAt)} and ${formatSeconds(tick)}`;
      throw new StepFailure(`The game drifted ${when} of play: expected the hash ${expected}, but it is ${actual}.`);
    }
    this.matchedAt = tick;
  }

  requirePlayer(): void {
    if (!this.game.world.exists(this.game.player))
      throw new StepFailure('There is no player. Add a PlayerStart to the level.');
  }

  private reload(): void {
    const next = new Simulation(this.mission);
    restoreGame(next, readSave(writeSave(this.mission, this.game)).state);
    for (const warning of this.game.record.warnings) next.record.warn(warning);
    this.game = next;
    if (this.timeline) this.timeline.game = next;
  }
}
