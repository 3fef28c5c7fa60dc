import type { Entity, Lineage } from '../../ecs/index.ts';
import type { ReadonlyStage } from '../stage.ts';
import type { OverlayLook } from './look.ts';

/** The combined look of all the overlays that are on an entity. */
export interface Appearance {
  /** Joints by name: true to show one, and false to hide it. The highest priority decides each. */
  readonly parts: ReadonlyMap<string, boolean>;
  /** Colours as "#rrggbb", which are multiplied together. */
  readonly tints: readonly string[];
  /** The strongest glow of any overlay, from 0 to 1. */
  readonly glow: number;
  /** The particle effects and sounds of all the overlays play at once. */
  readonly particles: readonly string[];
  readonly sounds: readonly string[];
  /** For the material, the outline and the icon, the overlay with the highest priority wins. */
  readonly material: string | undefined;
  readonly outline: string | undefined;
  readonly icon: string | undefined;
}

/** @param looks Lowest priority first. */
function combine(looks: readonly OverlayLook[]): Appearance {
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

/**
 * The combined look of an entity. The result is cached, and stays the same object until the entity's states change.
 * `world.all(Dressed)` lists the entities that have any overlay.
 */
export function appearanceOf({ world, rules }: Pick<ReadonlyStage, 'world' | 'rules'>, entity: Entity): Appearance {
  const lineage = world.lineage(entity);
  let appearance = combined.get(lineage);
  if (!appearance) {
    const looks = lineage.order.flatMap((meta) => rules.overlays.get(meta)?.look ?? []).toReversed();
    combined.set(lineage, (appearance = looks.length > 0 ? combine(looks) : PLAIN));
  }
  return appearance;
}
