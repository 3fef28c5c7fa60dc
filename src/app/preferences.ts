import type { Volumes } from '../audio/faders.ts';
import type { Settings } from '../ui/settings/schema.ts';
import { settings } from '../ui/settings/store.ts';
import { rendersInSoftware } from '../view/renderer.ts';
import type { Viewing } from '../view/viewing.ts';

/** Reads the stored settings, and keeps the page's styles in step with them. */
export function openSettings(): void {
  const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  // With no GPU no resolution is swift, and the picture would only be blurred.
  settings.open(() => localStorage, { lessMotion: calm, lessFlicker: calm, autoResolution: !rendersInSoftware() });
  settings.follow(({ textSize, lessMotion }) => {
    document.documentElement.style.setProperty('--text-size', String(textSize / 100));
    document.documentElement.classList.toggle('less-motion', lessMotion);
  });
}

/** @param scale The share of the full resolution that frames have time for. */
export function viewingOf(now: Settings, scale: number): Viewing {
  const { fieldOfView, brightness, quality, autoResolution, lessMotion, lessFlicker } = now;
  const sharpness = { low: 0.6, medium: 1, high: 1.5 }[quality] * (autoResolution ? scale : 1);
  return { fieldOfView, brightness: brightness / 100, sharpness, plain: quality === 'low', lessMotion, lessFlicker };
}

export function volumesOf({ volume, effects, voices, ambience, music }: Settings): Volumes {
  // Squared, since the ear hears ratios.
  const gain = (percent: number): number => ((percent * volume) / 10_000) ** 2;
  return { effects: gain(effects), voices: gain(voices), ambience: gain(ambience), music: gain(music) };
}

/** A finger, and no mouse. A keyboard or a pad cannot be told until it is used. */
export function hasTouchAlone(): boolean {
  return matchMedia('(pointer: coarse) and (not (any-pointer: fine))').matches;
}
