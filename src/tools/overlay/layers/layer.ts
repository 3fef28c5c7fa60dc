import type { Entity } from '../../../ecs/index.ts';
import type { Game } from '../../../game/core/game.ts';
import type { Body } from '../../../space/collision/body.ts';
import type { Pen } from '../../drawing/pen.ts';
import type { DeliveryFilter } from '../../filter.ts';
import type { DeliveryStreams } from '../delivery-streams.ts';

/** The inputs from which one frame's layers are drawn. */
export interface OverlayFrame {
  readonly game: Game;
  readonly streams: DeliveryStreams;
  readonly filter: DeliveryFilter;
  /** The time in ticks, with the frame's fraction of a tick. It keeps advancing in a pause, so that sparks still move. */
  readonly now: number;
  /** The bodies that are near enough to be drawn. */
  readonly nearby: readonly Body[];
  /** The entity in the inspector. Shapes that involve it are highlighted. */
  readonly inspected: Entity;
}

/** A set of shapes that one row of the legend switches on and off. Layers are rebuilt every frame. */
export interface OverlayLayer {
  readonly name: string;
  readonly group: 'stimuli' | 'features' | 'fields' | 'links' | 'engine links';
  readonly colour: string;
  readonly onByDefault: boolean;
  count(): number;
  draw(pen: Pen): void;
}
