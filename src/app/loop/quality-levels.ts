import { clamp } from '../../space/math/scalar.ts';
import type { Settings } from '../../ui/settings/schema.ts';

/** One of the steps of quality that `DynamicResolution` chooses between. */
export interface QualityLevel {
  /** The share of the full resolution, along each side. */
  readonly scale: number;
  /** Multisampling and anisotropic filtering. */
  readonly antialiasing: boolean;
}

/** A scale under this is a last resort. */
export const BLURRED_SCALE = 0.5;
/** With less detail than this, rain would be invisible. */
const MIN_DETAIL = 0.125;
const SCALES = [1, 0.85, 0.7, 0.6, 0.5, 0.35, 0.25, 0.18, 0.125];

/** The levels that the settings allow, best first. Antialiasing is given up before any resolution. */
export function qualityLevels({
  autoResolution,
  antialiasing,
}: Pick<Settings, 'autoResolution' | 'antialiasing'>): QualityLevel[] {
  const levels = (autoResolution ? SCALES : [1]).map((scale) => ({ scale, antialiasing: antialiasing === 'on' }));
  return antialiasing === 'auto' ? [{ scale: 1, antialiasing: true }, ...levels] : levels;
}

/** The fraction of raindrops and shadow redraws to keep. Below `BLURRED_SCALE` it falls with the pixel count. */
export const detailOf = ({ scale }: QualityLevel): number => clamp((scale / BLURRED_SCALE) ** 2, MIN_DETAIL, 1);

/** An estimate of a frame's time at a level, relative to the other levels. */
export const costOf = ({ scale, antialiasing }: QualityLevel): number => scale * scale * (antialiasing ? 1.5 : 1);
