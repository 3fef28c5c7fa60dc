import { Color } from 'three';
import type { Appearance } from '../../rules/appearance/appearance.ts';
import type { Finish } from '../materials/finish.ts';
import type { MaterialLibrary } from '../materials/library.ts';

/** The part of a `Finish` that an entity's overlays set, apart from the glow. */
export type OverlayFinish = Pick<Finish, 'tint' | 'outline' | 'materialOverride'>;

export function overlayFinishOf({ tints, outline, material }: Appearance, materials: MaterialLibrary): OverlayFinish {
  return {
    tint: tints.length > 0 ? tints.map((tint) => new Color(tint)).reduce((all, tint) => all.multiply(tint)) : undefined,
    outline: outline === undefined ? undefined : new Color(outline),
    materialOverride: material === undefined ? undefined : materials.paramsOf(material),
  };
}
