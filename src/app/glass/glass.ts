import type { Soundscape } from '../../audio/soundscape.ts';
import type { Files } from '../../content/files.ts';
import type { Mission } from '../../content/level/load-level.ts';
import type { Timeline } from '../../game/time/timeline.ts';
import type { Controls } from '../../ui/input/controls.ts';
import type { View } from '../../view/view.ts';
import type { Beat } from '../clock.ts';

export interface GlassParts {
  readonly mission: Mission;
  readonly timeline: Timeline;
  readonly view: View;
  readonly controls: Controls;
  readonly sound: Soundscape;
  readonly root: HTMLElement;
  readonly stock: Files['stock'];
}

export class Glass {
  pace = 1;

  constructor(readonly parts: GlassParts) {}

  async prepare(): Promise<void> {}

  draw(_beat: Beat): void {}

  lower(): void {}

  dispose(): void {}
}
