import { Color } from 'three';
import type { Appearance } from '../../rules/appearance/appearance.ts';
import type { Finish } from '../materials/finish.ts';
import type { MaterialLibrary } from '../materials/library.ts';

/** The part of a `Finish` that an entity's overlays set, apart from the glow. */
export type Dressing = Pick<Finish, 'tint' | 'outline' | 'coat'>;

export function dressingOf({ tints, outline, material }: Appearance, materials: MaterialLibrary): Dressing {
  return {
    tint: tints.length > 0 ? tints.map((tint) => new Color(tint)).reduce((all, tint) => all.multiply(tint)) : undefined,
    outline: outline === undefined ? undefined : new Color(outline),
    coat: material === undefined ? undefined : materials.coatOf(material),
  };
}
