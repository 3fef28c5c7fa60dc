import { Howler } from 'howler';
import type { SoundSpec } from '../content/art/sounds.ts';
import { Bus } from './bus.ts';
import { loadClips, type Clip } from './clips.ts';
import { HowlerVoice } from './howler-voice.ts';
import type { Acoustics, Mix, Output, Playing, Voice } from './output.ts';

let sharedBus: Bus | undefined;

/** The loudspeakers, by way of howler. Where there is no Web Audio, it plays nothing. */
export class HowlerOutput implements Output {
  private readonly clips = new Map<string, Clip>();
  private readonly disposal = new AbortController();
  private bus: Bus | undefined;
  private acoustics: Acoustics | undefined;

  /** @param files The recordings, by their recipes. */
  constructor(private readonly files: ReadonlyMap<object, Uint8Array>) {}

  async load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void> {
    if (typeof AudioContext === 'undefined' || Howler.noAudio) return;
    this.bus = sharedBus ??= new Bus();
    if (this.acoustics) this.bus.echo.set(this.acoustics);
    await loadClips(sounds, this.files, this.disposal.signal, (key, clip) => this.clips.set(key, clip));
  }

  start(key: string, playing: Playing, mix: Mix): Voice | undefined {
    const clip = this.clips.get(key);
    return clip && this.bus?.isRunning ? new HowlerVoice(this.bus, clip, playing, mix) : undefined;
  }

  setAcoustics(acoustics: Acoustics): void {
    this.acoustics = acoustics;
    this.bus?.echo.set(acoustics);
  }

  dispose(): void {
    this.disposal.abort();
    // A stopped voice gets no `end`, and its listener would hold it for as long as the clip lasts.
    for (const { howl } of this.clips.values()) howl.stop().off('end');
    this.clips.clear();
    this.bus = undefined;
  }
}
