import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { objectivesOf, type ObjectiveStatus } from '../../rules/events/objectives.ts';
import { toTicks } from '../../space/math/time.ts';

export interface ObjectiveNotice {
  readonly objective: ObjectiveStatus;
  readonly change: 'new' | 'reopened' | 'done' | 'failed' | 'cancelled';
  /** The tick at which the change was detected. */
  readonly tick: number;
}

const NOTICE_TICKS = toTicks(6);
const MAX_SHOWN = 4;

/**
 * Tracks the notices of recent changes to objectives. It compares states, so it stays correct across any jump in time.
 */
export class ObjectiveNotices {
  shown: readonly ObjectiveNotice[] = [];
  private known: readonly ObjectiveStatus[];

  constructor(private readonly game: Pick<ReadonlyGame, 'world' | 'rules' | 'tick'>) {
    this.known = objectivesOf(game);
  }

  /** Returns this tick's new notices. The first tick gives none, because it only sets the mission's starting state. */
  afterTick(): ObjectiveNotice[] {
    const changes = this.changes();
    const fresh = this.game.tick > 1 ? changes : [];
    this.show(fresh, this.game.tick - NOTICE_TICKS);
    return fresh;
  }

  /**
   * Notices of objectives that the rewind reopened stay, timed from the new tick. Others are dropped, because they may
   * be from the future.
   */
  afterSeek(): void {
    const { tick } = this.game;
    const undone = this.shown.filter((item) => item.change === 'reopened' && item.tick >= tick);
    this.shown = undone.map((item) => ({ ...item, tick }));
    this.show(this.changes(), -Infinity);
  }

  private changes(): ObjectiveNotice[] {
    const before = new Map(this.known.map(({ key, state }) => [key, state]));
    this.known = objectivesOf(this.game);
    return this.known
      .filter(({ key, state }) => state !== before.get(key))
      .map((objective) => {
        const opened = before.has(objective.key) ? 'reopened' : 'new';
        return { objective, change: objective.state === 'open' ? opened : objective.state, tick: this.game.tick };
      });
  }

  private show(fresh: readonly ObjectiveNotice[], after: number): void {
    const holds = ({ objective, tick }: ObjectiveNotice): boolean =>
      tick > after && this.known.some(({ key, state }) => key === objective.key && state === objective.state);
    this.shown = [...this.shown.filter(holds), ...fresh].slice(-MAX_SHOWN);
  }
}
