import type { SoundSpec } from '../../content/art/sounds.ts';
import { Bus, RETRY_MS } from './bus.ts';
import { loadClips, unloadClips, type Clip } from './clips.ts';
import { contain } from './contain.ts';
import { HowlerVoice } from './howler-voice.ts';
import type { Acoustics, Mix, Output, Playing, Voice } from './output.ts';

let sharedBus: Bus | undefined;

/** The page's one bus. None if the browser has no Web Audio, or cannot make a context now. */
function openBus(): Bus | undefined {
  if (sharedBus?.isClosed) {
    sharedBus.dispose();
    sharedBus = undefined;
    // Their nodes belong to the closed context.
    contain(unloadClips);
  }
  if (typeof AudioContext !== 'undefined') sharedBus ??= contain(() => new Bus());
  return sharedBus;
}

/** The loudspeakers, by way of howler. Without an audio context it plays nothing, and keeps trying to get one. */
export class HowlerOutput implements Output {
  private readonly clips = new Map<string, Clip>();
  private loading = new AbortController();
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private bus: Bus | undefined;
  private acoustics: Acoustics | undefined;

  /** @param files The recordings, by their recipes. */
  constructor(private readonly files: ReadonlyMap<object, Uint8Array>) {}

  async load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void> {
    if (this.loading.signal.aborted) return;
    this.watchdog ??= setInterval(() => (!this.bus || this.bus.isClosed) && void this.connect(sounds), RETRY_MS);
    await this.connect(sounds);
  }

  start(key: string, playing: Playing, mix: Mix): Voice | undefined {
    const { bus } = this;
    const clip = this.clips.get(key);
    return clip && bus?.isRunning ? contain(() => new HowlerVoice(bus, clip, playing, mix)) : undefined;
  }

  setAcoustics(acoustics: Acoustics): void {
    this.acoustics = acoustics;
    contain(() => this.bus?.echo.set(acoustics));
  }

  dispose(): void {
    this.loading.abort();
    clearInterval(this.watchdog);
    // A stopped voice gets no `end`, and its listener would hold it for as long as the clip lasts.
    for (const { howl } of this.clips.values()) contain(() => howl.stop().off('end'));
    this.clips.clear();
    this.bus = undefined;
  }

  private async connect(sounds: ReadonlyMap<string, SoundSpec>): Promise<void> {
    this.loading.abort();
    this.loading = new AbortController();
    this.clips.clear();
    this.bus = openBus();
    if (!this.bus) return;
    if (this.acoustics) this.setAcoustics(this.acoustics);
    await loadClips(sounds, this.files, this.loading.signal, (key, clip) => this.clips.set(key, clip));
  }
}
