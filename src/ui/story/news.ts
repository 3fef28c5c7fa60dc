import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { objectivesOf, type Standing } from '../../rules/events/objectives.ts';
import { toTicks } from '../../space/math/time.ts';

export interface Item {
  readonly objective: Standing;
  readonly change: 'new' | 'reopened' | 'done' | 'failed' | 'cancelled';
  /** The tick at which it was noticed. */
  readonly tick: number;
}

const STAY = toTicks(6);
const MAX_SHOWN = 4;

/** What has lately become of the objectives. It compares states, so it holds through any jump in time. */
export class News {
  shown: readonly Item[] = [];
  private known: readonly Standing[];

  constructor(private readonly game: Pick<ReadonlyGame, 'world' | 'rules' | 'tick'>) {
    this.known = objectivesOf(game);
  }

  /** @returns What is news in this tick. The first only settles how the mission starts. */
  afterTick(): Item[] {
    const changes = this.changes();
    const fresh = this.game.tick > 1 ? changes : [];
    this.show(fresh, this.game.tick - STAY);
    return fresh;
  }

  /** What a rewind has undone stays up from wherever it ends. Other notices go, since they may be of the future. */
  afterSeek(): void {
    const { tick } = this.game;
    const undone = this.shown.filter((item) => item.change === 'reopened' && item.tick >= tick);
    this.shown = undone.map((item) => ({ ...item, tick }));
    this.show(this.changes(), -Infinity);
  }

  private changes(): Item[] {
    const before = new Map(this.known.map(({ key, state }) => [key, state]));
    this.known = objectivesOf(this.game);
    return this.known
      .filter(({ key, state }) => state !== before.get(key))
      .map((objective) => {
        const opened = before.has(objective.key) ? 'reopened' : 'new';
        return { objective, change: objective.state === 'open' ? opened : objective.state, tick: this.game.tick };
      });
  }

  private show(fresh: readonly Item[], after: number): void {
    const holds = ({ objective, tick }: Item): boolean =>
      tick > after && this.known.some(({ key, state }) => key === objective.key && state === objective.state);
    this.shown = [...this.shown.filter(holds), ...fresh].slice(-MAX_SHOWN);
  }
}
