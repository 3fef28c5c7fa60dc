import type { Command } from '../../game/core/command.ts';
import { Simulation } from '../../game/simulation.ts';
import { Timeline } from '../../game/time/timeline.ts';
import { contextOf, type Context } from '../../rules/stage.ts';
import { TICK } from '../../space/math/time.ts';
import type { Mission } from '../level/load-level.ts';
import { readSave, writeSave } from '../save/save-file.ts';
import { resume } from '../save/state.ts';

/** Ends a scenario, and says why. */
export class StepFailure extends Error {}

const formatSeconds = (tick: number): string => `${Number((tick * TICK).toFixed(2))} s`;

export interface Watch {
  readonly onTick?: (game: Simulation, command: Command) => void;
  /** Ticks after which the game goes through a save file into a new simulation, again and again. */
  readonly reloadEvery?: number;
  /** History is kept only for a scenario that will use it. */
  readonly rewinds: boolean;
}

/** What a step plays on: a game with its history and its saves. */
export class Playing {
  /** None unless the scenario rewinds. */
  readonly timeline: Timeline | undefined;
  private readonly slots = new Map<string, Uint8Array>();
  /** The tick of the last `hash` step that passed. */
  private matchedAt: number | undefined;

  constructor(
    private readonly mission: Mission,
    /** It may be another after any tick. */
    public game: Simulation,
    private readonly watch: Watch,
  ) {
    this.timeline = watch.rewinds ? new Timeline(game) : undefined;
  }

  get context(): Context {
    return contextOf(this.game, this.game.player);
  }

  play(command: Command, ticks = 1): void {
    const { reloadEvery } = this.watch;
    for (let tick = 0; tick < ticks; tick++) {
      (this.timeline ?? this.game).step(command);
      this.watch.onTick?.(this.game, command);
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
    resume(this.game, state);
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

  needPlayer(): void {
    if (!this.game.world.exists(this.game.player))
      throw new StepFailure('There is no player. Add a PlayerStart to the level.');
  }

  private reload(): void {
    const next = new Simulation(this.mission);
    resume(next, readSave(writeSave(this.mission, this.game)).state);
    for (const warning of this.game.record.warnings) next.record.warn(warning);
    this.game = next;
    if (this.timeline) this.timeline.game = next;
  }
}
