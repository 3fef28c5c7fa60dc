import type { Soundscape } from '../audio/soundscape.ts';
import { settings } from '../ui/settings/store.ts';
import { SEAL } from '../ui/stock-names.ts';
import type { View } from '../view/view.ts';
import type { Beat } from './clock.ts';
import { Governor } from './governor.ts';
import { viewingOf, volumesOf } from './preferences.ts';

/** Keeps the picture and the sound in step with the settings, and the resolution with the speed of frames. */
export class Tuning {
  readonly dispose: () => void;
  private readonly governor = new Governor();

  constructor(
    private readonly view: View,
    sound: Soundscape,
  ) {
    let heard = volumesOf(settings.now).effects;
    this.dispose = settings.follow((now) => {
      const volumes = volumesOf(now);
      this.adjustView();
      sound.faders.setVolumes(volumes);
      // A pause is silent, so he is given something to judge by.
      if (volumes.effects !== heard) sound.play(SEAL);
      heard = volumes.effects;
    });
  }

  govern({ real }: Beat): void {
    if (settings.now.autoResolution && this.governor.afterFrame(1000 * real)) this.adjustView();
  }

  private adjustView(): void {
    this.view.adjust(viewingOf(settings.now, this.governor.scale));
  }
}
