import type { Entity } from '../../ecs/index.ts';
import type { ObjectiveStatus } from '../../rules/events/objectives.ts';
import type { QuestionState } from '../input/question-input.ts';
import type { MapData } from '../map/map-data.ts';
import type { ObjectiveNotice } from '../story/objective-notices.ts';
import type { Caption } from './captions.ts';
import type { EvaluatedElement } from './elements.ts';
import type { InteractionState } from './interaction-state.ts';

interface ToolState {
  readonly name: string;
  /** Undefined for a tool that is not used up. */
  readonly count: number | undefined;
  readonly inHand: boolean;
}

export interface AlertedGuard {
  readonly entity: Entity;
  /** The guard's `Alert.meter`. */
  readonly meter: number;
  /** Degrees clockwise from straight ahead. */
  readonly bearing: number;
}

export interface DirectedCaption extends Caption {
  /** The speaker's direction, in degrees clockwise from straight ahead. */
  readonly bearing?: number;
}

/** Everything that the HUD shows in one frame. */
export interface HudState {
  readonly elements: readonly EvaluatedElement[];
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
  readonly captions: readonly DirectedCaption[];
  readonly alertedGuards: readonly AlertedGuard[];
  readonly interaction: InteractionState;
  /** Empty unless the map is open or a game has just been loaded. */
  readonly objectives: readonly ObjectiveStatus[];
  /** Undefined unless the map is open. */
  readonly map: MapData | undefined;
  readonly news: readonly ObjectiveNotice[];
  readonly question: QuestionState | undefined;
}
