import type { Entity, Lineage } from '../../ecs/index.ts';
import type { ReadonlyStage } from '../stage.ts';
import type { Look } from './look.ts';

/** All the overlays that an entity wears, as one. */
export interface Appearance {
  /** Joints by name: true to show one, and false to hide it. The highest priority decides each. */
  readonly parts: ReadonlyMap<string, boolean>;
  /** Colours, as "#rrggbb", to multiply together. */
  readonly tints: readonly string[];
  /** The strongest, from 0 to 1. */
  readonly glow: number;
  /** These all run at once. */
  readonly particles: readonly string[];
  readonly sounds: readonly string[];
  /** Of these, the one of the highest priority wins. */
  readonly material: string | undefined;
  readonly outline: string | undefined;
  readonly icon: string | undefined;
}

/** @param looks Lowest priority first. */
function combine(looks: readonly Look[]): Appearance {
  const every = (key: 'tint' | 'particles' | 'sound' | 'material' | 'outline' | 'icon'): string[] =>
    looks.flatMap((look) => look[key] ?? []);
  return {
    parts: new Map(
      looks.flatMap(({ show, hide }) => [
        ...show.map((part) => [part, true] as const),
        ...hide.map((part) => [part, false] as const),
      ]),
    ),
    tints: every('tint'),
    glow: Math.max(0, ...looks.map(({ glow }) => glow ?? 0)),
    particles: [...new Set(every('particles'))],
    sounds: [...new Set(every('sound'))],
    material: every('material').at(-1),
    outline: every('outline').at(-1),
    icon: every('icon').at(-1),
  };
}

const PLAIN = combine([]);
const combined = new WeakMap<Lineage, Appearance>();

/** The same object comes back until the entity's states change. `world.all(Dressed)` lists those who wear anything. */
export function appearanceOf({ world, rules }: Pick<ReadonlyStage, 'world' | 'rules'>, entity: Entity): Appearance {
  const lineage = world.lineage(entity);
  let appearance = combined.get(lineage);
  if (!appearance) {
    const looks = lineage.order.flatMap((meta) => rules.overlays.get(meta)?.look ?? []).toReversed();
    combined.set(lineage, (appearance = looks.length > 0 ? combine(looks) : PLAIN));
  }
  return appearance;
}
