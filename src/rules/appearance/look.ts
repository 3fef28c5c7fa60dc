import type { Entity } from '../../ecs/index.ts';
import type { Context } from '../stage.ts';

/** What an overlay does to the picture and the sound. */
export interface OverlayLook {
  readonly show: readonly string[];
  readonly hide: readonly string[];
  readonly tint: string | undefined;
  readonly glow: number | undefined;
  readonly material: string | undefined;
  readonly particles: string | undefined;
  readonly sound: string | undefined;
  readonly outline: string | undefined;
  readonly icon: string | undefined;
}

/** A compiled appearance rule. An entity with the `with` states and none of the `without` states gets its look. */
export interface Overlay {
  readonly meta: Entity;
  readonly priority: number;
  readonly types: { readonly with: readonly Entity[]; readonly without: readonly Entity[] };
  readonly labels: { readonly with: readonly string[]; readonly without: readonly string[] };
  readonly test: ((context: Context) => boolean) | undefined;
  readonly look: OverlayLook;
}

/** The particles and sound that show one phase of a delivery. */
export interface StimulusCue {
  readonly particles: string | undefined;
  readonly sound: string | undefined;
  /** Deliveries below this intensity are not shown. */
  readonly min: number;
  /** Metres between the bursts along the delivery's path, and metres by which they stray from it. */
  readonly spacing: number;
  readonly jagged: number;
}

/** How a stimulus looks and sounds. */
export interface StimulusCues {
  /** The cues along the path, by the name of the propagator. */
  readonly travels: ReadonlyMap<string, StimulusCue>;
  readonly lands: StimulusCue | undefined;
  readonly resisted: StimulusCue | undefined;
}
