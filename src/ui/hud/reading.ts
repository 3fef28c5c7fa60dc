import type { Entity } from '../../ecs/index.ts';
import type { Standing } from '../../rules/events/objectives.ts';
import type { Posed } from '../input/answering.ts';
import type { Chart } from '../map/chart.ts';
import type { Item } from '../story/news.ts';
import type { Caption } from './captions.ts';
import type { Craft } from './craft-reading.ts';
import type { Shown } from './elements.ts';

interface ToolReading {
  readonly name: string;
  /** None for a tool that is not used up. */
  readonly count: number | undefined;
  readonly inHand: boolean;
}

export interface Watcher {
  readonly entity: Entity;
  /** `Alert.meter`. */
  readonly meter: number;
  /** Degrees clockwise from straight ahead. */
  readonly bearing: number;
}

export interface Heard extends Caption {
  /** Of the speaker, in degrees clockwise from straight ahead. */
  readonly bearing?: number;
}

/** All that the HUD shows in one frame. */
export interface Reading {
  readonly elements: readonly Shown[];
  readonly imageOf: (key: string | undefined) => Uint8Array | undefined;
  /** From 1 at a grave wound, fading to 0. */
  readonly hurt: number;
  readonly tools: readonly ToolReading[];
  /** The choice of tool has just changed. */
  readonly choosing: boolean;
  /** The names of what `use` would act on, and of what he carries. */
  readonly focus: string | undefined;
  readonly load: string | undefined;
  /** A body can only be laid down. */
  readonly throwable: boolean;
  readonly captions: readonly Heard[];
  readonly watchers: readonly Watcher[];
  readonly craft: Craft;
  /** Empty unless he has asked for them, or has just loaded a game. */
  readonly objectives: readonly Standing[];
  /** While he asks for the map. */
  readonly chart: Chart | undefined;
  readonly news: readonly Item[];
  readonly question: Posed | undefined;
}
