import type { Entity } from '../../ecs/index.ts';
import type { Context } from '../stage.ts';

/** What an overlay does to the picture and the sound. */
export interface Look {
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

/** An appearance rule: with these states and without those, wear this. */
export interface Overlay {
  readonly meta: Entity;
  readonly priority: number;
  readonly types: { readonly with: readonly Entity[]; readonly without: readonly Entity[] };
  readonly labels: { readonly with: readonly string[]; readonly without: readonly string[] };
  readonly test: ((context: Context) => boolean) | undefined;
  readonly look: Look;
}

export interface Sign {
  readonly particles: string | undefined;
  readonly sound: string | undefined;
  /** The least intensity that shows. */
  readonly min: number;
  /** Metres between bursts along the way, and how far they stray from it. */
  readonly spacing: number;
  readonly jagged: number;
}

/** How a stimulus looks and sounds. */
export interface Signs {
  /** By propagator. */
  readonly travels: ReadonlyMap<string, Sign>;
  readonly lands: Sign | undefined;
  readonly resisted: Sign | undefined;
}
