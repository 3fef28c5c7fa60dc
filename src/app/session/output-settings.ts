import type { Soundscape } from '../../audio/soundscape.ts';
import type { Settings } from '../../ui/settings/schema.ts';
import { settings } from '../../ui/settings/store.ts';
import { SAVE_SOUND } from '../../ui/stock-names.ts';
import type { View } from '../../view/view.ts';
import { DynamicResolution } from '../loop/dynamic-resolution.ts';
import { qualityLevels } from '../loop/quality-levels.ts';
import { framePeriodOf, viewSettingsOf, volumesOf } from '../page/preferences.ts';
import type { Presenter } from './presenter.ts';

/** A view outlasts its level, so its frame-time measurements are kept until a setting changes the cost of a frame. */
const resolutions = new WeakMap<View, { readonly key: string; readonly resolution: DynamicResolution }>();

function resolutionOf(view: View, now: Settings): DynamicResolution {
  const key = [now.quality, now.autoResolution, now.antialiasing, now.frameCap].join();
  const known = resolutions.get(view);
  if (known?.key === key) return known.resolution;
  const resolution = new DynamicResolution(qualityLevels(now), framePeriodOf(now));
  resolutions.set(view, { key, resolution });
  return resolution;
}

/** Applies the player's settings to the view and the sound, and runs the view's dynamic resolution. */
export class OutputSettings implements Presenter {
  readonly dispose: () => void;
  private resolution: DynamicResolution;
  private framesDrawn: number;

  constructor(
    private readonly view: View,
    sound: Soundscape,
  ) {
    let effectsVolume = volumesOf(settings.current).effects;
    this.framesDrawn = view.framesDrawn;
    this.resolution = resolutionOf(view, settings.current);
    this.dispose = settings.subscribe((now) => {
      const volumes = volumesOf(now);
      this.resolution = resolutionOf(view, now);
      this.adjustView();
      sound.faders.setVolumes(volumes);
      // The pause menu is silent, so a sample lets the player judge the new volume.
      if (volumes.effects !== effectsVolume) sound.play(SAVE_SOUND);
      effectsVolume = volumes.effects;
    });
  }

  /** False while dynamic resolution is timing frames with nothing drawn. */
  get shouldDraw(): boolean {
    return !this.resolution.isProbing;
  }

  /** @param milliseconds The time since the previous frame. The game or the editor may have drawn in that time. */
  afterFrame(milliseconds: number): void {
    const { resolution, view } = this;
    const { level } = resolution;
    resolution.afterFrame(milliseconds, view.framesDrawn !== this.framesDrawn);
    this.framesDrawn = view.framesDrawn;
    if (resolution.level !== level) this.adjustView();
  }

  private adjustView(): void {
    this.view.applySettings(viewSettingsOf(settings.current, this.resolution.level));
  }
}
