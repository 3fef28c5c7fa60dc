import type { Soundscape } from '../../audio/soundscape.ts';
import type { Settings } from '../../ui/settings/schema.ts';
import { settings } from '../../ui/settings/store.ts';
import { SEAL } from '../../ui/stock-names.ts';
import type { View } from '../../view/view.ts';
import { DynamicResolution } from '../loop/dynamic-resolution.ts';
import { qualityLevels } from '../loop/quality-levels.ts';
import { framePeriodOf, viewingOf, volumesOf } from '../page/preferences.ts';

/** A view outlasts its level, and so does what has been measured of it, until a setting changes a frame's cost. */
const governors = new WeakMap<View, { readonly key: string; readonly governor: DynamicResolution }>();

function governorOf(view: View, now: Settings): DynamicResolution {
  const key = [now.quality, now.autoResolution, now.antialiasing, now.frameCap].join();
  const known = governors.get(view);
  if (known?.key === key) return known.governor;
  const governor = new DynamicResolution(qualityLevels(now), framePeriodOf(now));
  governors.set(view, { key, governor });
  return governor;
}

/** Keeps the picture and the sound in step with the settings, and the quality with the speed of frames. */
export class Tuning {
  readonly dispose: () => void;
  private governor: DynamicResolution;
  private framesDrawn: number;

  constructor(
    private readonly view: View,
    sound: Soundscape,
  ) {
    let heard = volumesOf(settings.now).effects;
    this.framesDrawn = view.framesDrawn;
    this.governor = governorOf(view, settings.now);
    this.dispose = settings.follow((now) => {
      const volumes = volumesOf(now);
      this.governor = governorOf(view, now);
      this.adjustView();
      sound.faders.setVolumes(volumes);
      // A pause is silent, so he is given something to judge by.
      if (volumes.effects !== heard) sound.play(SEAL);
      heard = volumes.effects;
    });
  }

  /** False while the governor needs a frame with nothing drawn. */
  get shouldDraw(): boolean {
    return !this.governor.isProbing;
  }

  /** @param milliseconds Since the frame before. The game or the editor may have drawn in that time. */
  afterFrame(milliseconds: number): void {
    const { governor, view } = this;
    const { level } = governor;
    governor.afterFrame(milliseconds, view.framesDrawn !== this.framesDrawn);
    this.framesDrawn = view.framesDrawn;
    if (governor.level !== level) this.adjustView();
  }

  private adjustView(): void {
    this.view.adjust(viewingOf(settings.now, this.governor.level));
  }
}
