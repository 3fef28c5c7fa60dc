import type { SoundSpec } from '../../content/art/sounds.ts';
import { Bus, RETRY_MS } from './bus.ts';
import { loadClips, unloadClips, type Clip } from './clips.ts';
import { contain } from './contain.ts';
import { HowlerVoice } from './howler-voice.ts';
import type { Acoustics, Mix, Output, Playing, Voice } from './output.ts';

let sharedBus: Bus | undefined;

/**
 * Returns the page's shared bus, and replaces it if its context has closed. Undefined if the browser has no Web Audio,
 * or cannot create a context now.
 */
function openBus(): Bus | undefined {
  if (sharedBus?.isClosed) {
    sharedBus.dispose();
    sharedBus = undefined;
    // The clips' nodes belong to the closed context.
    contain(unloadClips);
  }
  if (typeof AudioContext !== 'undefined') sharedBus ??= contain(() => new Bus());
  return sharedBus;
}

/**
 * The browser's `AudioOutput`, built on howler. Without an audio context it plays nothing, and keeps trying to create
 * one.
 */
export class HowlerOutput implements Output {
  private readonly clips = new Map<string, Clip>();
  private loading = new AbortController();
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private bus: Bus | undefined;
  private acoustics: Acoustics | undefined;

  /** @param files The bytes of each sound file, keyed by the recipe that names it. */
  constructor(private readonly files: ReadonlyMap<object, Uint8Array>) {}

  async load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void> {
    if (this.loading.signal.aborted) return;
    this.watchdog ??= setInterval(() => (!this.bus || this.bus.isClosed) && void this.connect(sounds), RETRY_MS);
    await this.connect(sounds);
  }

  start(key: string, options: Playing, mix: Mix): Voice | undefined {
    const { bus } = this;
    const clip = this.clips.get(key);
    return clip && bus?.isRunning ? contain(() => new HowlerVoice(bus, clip, options, mix)) : undefined;
  }

  setAcoustics(acoustics: Acoustics): void {
    this.acoustics = acoustics;
    contain(() => this.bus?.echo.set(acoustics));
  }

  dispose(): void {
    this.loading.abort();
    clearInterval(this.watchdog);
    // A stopped voice never fires `end`, so its listener would keep it in memory for as long as the clip is cached.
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
