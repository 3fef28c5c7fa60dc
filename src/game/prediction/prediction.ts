import type { Entity, ValuesOf } from '../../ecs/index.ts';
import type { Box } from '../../space/math/box.ts';
import type { Quat } from '../../space/math/quaternion.ts';
import { toTicks } from '../../space/math/time.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Shape } from '../../space/placement.ts';
import type { Deed } from './suppose.ts';

export const TICKS_AHEAD = toTicks(4);
/** Ticks between two looks at the future. Only missiles are followed through every tick. */
export const SPACING = 4;

/** Where a thing will be. Here and below, `after` counts ticks from the vision's start. */
export interface Keyframe {
  readonly after: number;
  readonly origin: Vec;
  readonly rotation: Quat;
  /** For a figure: its animation, its footfalls so far, and its speed over the ground in m/s. */
  readonly stance: string;
  readonly steps: number;
  readonly speed: number;
}

/** Something that will move, change its stance or come to be. */
export interface Track {
  readonly entity: Entity;
  readonly kind: 'figure' | 'missile' | 'thing';
  readonly model: string;
  readonly shape: ValuesOf<typeof Shape.specs> | undefined;
  readonly scale: Vec;
  /** Metres a footfall. */
  readonly stride: number;
  readonly stations: Keyframe[];
  /** It is still in the world at the end. */
  lasts: boolean;
}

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

/** The first time that something of a kind befalls an entity. */
export interface PredictedEvent {
  readonly portent: PredictedEventKind;
  readonly entity: Entity;
  readonly after: number;
  /** For a light, where it shines from; otherwise the body's middle. */
  readonly at: Vec;
  readonly bounds: Box;
  /** Of a light, in sRGB from 0 to 1, or of an appearance, as "#rrggbb". */
  readonly colour?: readonly [number, number, number] | string;
}

export interface Foretold {
  readonly after: number;
  /** The happening's key, and the words that the chronicle will have for it. */
  readonly kind: string;
  readonly text: string;
  readonly weight: number;
}

/** What the glass shows. It is plain data, and refers to no World. */
export interface Prediction {
  /** The tick that it starts from. */
  readonly tick: number;
  /** How far ahead it goes: `TICKS_AHEAD`, or less for a glance. */
  readonly ticks: number;
  readonly deed: Deed;
  /** The name of what the deed is done with, or to. */
  readonly thing: string;
  readonly tracks: readonly Track[];
  readonly omens: readonly PredictedEvent[];
  /** The names of those who will notice the player. */
  readonly witnesses: readonly string[];
  /** Health that he will lose. */
  readonly harm: number;
  readonly happenings: readonly Foretold[];
}
