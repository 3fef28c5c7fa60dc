import type { Entity } from '../../ecs/index.ts';
import type { Standing } from '../../rules/events/objectives.ts';
import type { Posed } from '../input/answering.ts';
import type { Chart } from '../map/chart.ts';
import type { Item } from '../story/news.ts';
import type { Caption } from './captions.ts';
import type { Craft } from './craft-reading.ts';
import type { Shown } from './elements.ts';

interface ToolState {
  readonly name: string;
  /** Undefined for a tool that is not used up. */
  readonly count: number | undefined;
  readonly inHand: boolean;
}

export interface Watcher {
  readonly entity: Entity;
  /** The guard's `Alert.meter`. */
  readonly meter: number;
  /** Degrees clockwise from straight ahead. */
  readonly bearing: number;
}

export interface Heard extends Caption {
  /** The speaker's direction, in degrees clockwise from straight ahead. */
  readonly bearing?: number;
}

/** Everything that the HUD shows in one frame. */
export interface Reading {
  readonly elements: readonly Shown[];
  readonly imageOf: (key: string | undefined) => Uint8Array | undefined;
  /** The opacity of the wound tint. It is 1 after a serious wound, and fades to 0. */
  readonly hurt: number;
  readonly tools: readonly ToolState[];
  /** Whether the selected tool has just changed. */
  readonly choosing: boolean;
  /** The labels of the entity that `use` would act on, and of the entity that the player carries. */
  readonly focus: string | undefined;
  readonly load: string | undefined;
  /** False for a carried body, which can only be put down. */
  readonly throwable: boolean;
  readonly captions: readonly Heard[];
  readonly watchers: readonly Watcher[];
  readonly craft: Craft;
  /** Empty unless the map is open or a game has just been loaded. */
  readonly objectives: readonly Standing[];
  /** Undefined unless the map is open. */
  readonly chart: Chart | undefined;
  readonly news: readonly Item[];
  readonly question: Posed | undefined;
}
