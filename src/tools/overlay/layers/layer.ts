import type { Entity } from '../../../ecs/index.ts';
import type { Game } from '../../../game/core/game.ts';
import type { Body } from '../../../space/collision/body.ts';
import type { Pen } from '../../drawing/pen.ts';
import type { Filter } from '../../filter.ts';
import type { Traffic } from '../traffic.ts';

/** What the layers of one frame are drawn from. */
export interface Scene {
  readonly game: Game;
  readonly traffic: Traffic;
  readonly filter: Filter;
  /** Ticks, with the part of one that the frame is past the last. It runs on in a pause, and so do the sparks. */
  readonly now: number;
  /** The bodies that are near enough to be drawn. */
  readonly nearby: readonly Body[];
  /** What the inspector shows. All that is about it is drawn more boldly. */
  readonly inspected: Entity;
}

/** One row of the legend, as it stands in this frame. */
export interface Layer {
  readonly name: string;
  readonly group: 'stimuli' | 'features' | 'links' | 'engine links';
  readonly colour: string;
  readonly onByDefault: boolean;
  count(): number;
  draw(pen: Pen): void;
}
