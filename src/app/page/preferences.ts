import type { Volumes } from '../../audio/playback/faders.ts';
import type { Settings } from '../../ui/settings/schema.ts';
import { settings } from '../../ui/settings/store.ts';
import type { ViewSettings } from '../../view/renderer/view-settings.ts';
import { detailOf, type QualityLevel } from '../loop/quality-levels.ts';

/** Reads the stored settings, and keeps the page's styles in step with them. */
export function openSettings(): void {
  const prefersLessMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
  settings.open(() => localStorage, { lessMotion: prefersLessMotion, lessFlicker: prefersLessMotion });
  settings.subscribe(({ textSize, lessMotion }) => {
    document.documentElement.style.setProperty('--text-size', String(textSize / 100));
    document.documentElement.classList.toggle('less-motion', lessMotion);
  });
}

/** @param level The quality level that dynamic resolution has chosen. */
export function viewSettingsOf(now: Settings, level: QualityLevel): ViewSettings {
  const { fieldOfView, brightness, quality, lessMotion, lessFlicker } = now;
  return {
    fieldOfView,
    brightness: brightness / 100,
    sharpness: { low: 0.6, medium: 1, high: 1.5 }[quality] * level.scale,
    antialiasing: level.antialiasing,
    detail: detailOf(level),
    plain: quality === 'low',
    lessMotion,
    lessFlicker,
  };
}

/** The minimum time between frames in milliseconds, or 0 with no frame cap. */
export function framePeriodOf({ frameCap }: Pick<Settings, 'frameCap'>): number {
  return frameCap === 'off' ? 0 : 1000 / Number(frameCap);
}

export function volumesOf({ volume, effects, voices, ambience, music }: Settings): Volumes {
  // The gain is squared, because perceived loudness is not linear in amplitude.
  const gain = (percent: number): number => ((percent * volume) / 10_000) ** 2;
  return { effects: gain(effects), voices: gain(voices), ambience: gain(ambience), music: gain(music) };
}

/** Whether the device has a touch screen and no mouse. A keyboard or a gamepad cannot be detected until it is used. */
export function isTouchOnly(): boolean {
  return matchMedia('(pointer: coarse) and (not (any-pointer: fine))').matches;
}
