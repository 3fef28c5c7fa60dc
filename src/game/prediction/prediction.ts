import type { Entity, ValuesOf } from '../../ecs/index.ts';
import type { CellFace } from '../../space/fields/cell-face.ts';
import type { Box } from '../../space/math/box.ts';
import type { Quat } from '../../space/math/quaternion.ts';
import { toTicks } from '../../space/math/time.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Shape } from '../../space/placement.ts';
import type { Matter } from '../fluids/matter.ts';
import type { AssumedActionKind } from './assumed-action.ts';

export const TICKS_AHEAD = toTicks(4);
/** Ticks between two samples of the future. Only missiles are sampled at every tick. */
export const SAMPLE_TICKS = 4;

/** An entity's predicted pose. Here and below, `after` counts ticks from the start of the prediction. */
export interface Keyframe {
  readonly after: number;
  readonly origin: Vec;
  readonly rotation: Quat;
  /** For a character: its animation, its footsteps so far, and its speed over the ground in m/s. */
  readonly stance: string;
  readonly steps: number;
  readonly speed: number;
}

/** The keyframes of an entity that will move, change its stance or be spawned. */
export interface PredictedTrack {
  readonly entity: Entity;
  readonly kind: 'figure' | 'missile' | 'thing';
  readonly model: string;
  readonly shape: ValuesOf<typeof Shape.specs> | undefined;
  readonly scale: Vec;
  /** Metres for each footstep. */
  readonly stride: number;
  readonly keyframes: Keyframe[];
  /** Whether the entity is still in the world at the end of the prediction. */
  survives: boolean;
}

/**
 * `burns` and `shines`: a light comes on, with or without particles. `alters`: the entity gains an overlay. `felled`: it
 * becomes `Helpless`. `stirs`: its alert rises while it does not see the player. `glimpses` and `notices`: it sees the
 * player, with an alert below 1, or of 1 or more.
 */
export type PredictedEventKind =
  | 'burns'
  | 'shines'
  | 'darkens'
  | 'appears'
  | 'vanishes'
  | 'alters'
  | 'hurt'
  | 'felled'
  | 'lands'
  | 'stirs'
  | 'glimpses'
  | 'notices';

/** The first time in a prediction that an event of one kind happens to an entity. */
export interface PredictedEvent {
  readonly kind: PredictedEventKind;
  readonly entity: Entity;
  readonly after: number;
  /** For a light, where it shines from; otherwise the body's middle. */
  readonly at: Vec;
  readonly bounds: Box;
  /** The colour of a light, in sRGB from 0 to 1, or of an overlay, as "#rrggbb". */
  readonly colour?: readonly [number, number, number] | string;
}

/** A cell that some matter will come to, or in which it will grow much deeper or thicker. It is shown at its fullest. */
export interface PredictedCell extends CellFace {
  readonly matter: Matter;
  readonly after: number;
  /** The most that it holds: a liquid's depth in metres, or a gas's density. Fire on a surface has 1. */
  readonly level: number;
}

/** An entry that the chronicle is predicted to gain. */
export interface PredictedHappening {
  readonly after: number;
  /** The happening's key, and the words that the chronicle will have for it. */
  readonly kind: string;
  readonly text: string;
  readonly weight: number;
}

/** The result of a look-ahead. It is plain data that refers to no World, so a worker can post it. */
export interface Prediction {
  /** The tick that it starts from. */
  readonly tick: number;
  /** How many ticks it covers: `TICKS_AHEAD`, or fewer if only the shot was predicted. */
  readonly ticks: number;
  readonly action: AssumedActionKind;
  /** The name of the entity that the assumed action is done with, or to. */
  readonly targetName: string;
  readonly tracks: readonly PredictedTrack[];
  readonly events: readonly PredictedEvent[];
  /** Those that are nearest to the player, if there are very many. */
  readonly cells: readonly PredictedCell[];
  /** The names of the characters that will notice the player. */
  readonly witnesses: readonly string[];
  /** The health points that the player will lose. */
  readonly harm: number;
  readonly happenings: readonly PredictedHappening[];
}
