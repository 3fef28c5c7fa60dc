import type { SoundSpec } from '../../content/art/sounds.ts';
import { catchAudioErrors } from './audio-errors.ts';
import type { Acoustics, AudioOutput, Mix, PlayOptions, Voice } from './audio-output.ts';
import { loadClips, unloadClips, type SoundClip } from './clips.ts';
import { HowlerVoice } from './howler-voice.ts';
import { AUDIO_RETRY_MS, MasterBus } from './master-bus.ts';

let sharedBus: MasterBus | undefined;

/**
 * Returns the page's shared bus, and replaces it if its context has closed. Undefined if the browser has no Web Audio,
 * or cannot create a context now.
 */
function openBus(): MasterBus | undefined {
  if (sharedBus?.isClosed) {
    sharedBus.dispose();
    sharedBus = undefined;
    // The clips' nodes belong to the closed context.
    catchAudioErrors(unloadClips);
  }
  if (typeof AudioContext !== 'undefined') sharedBus ??= catchAudioErrors(() => new MasterBus());
  return sharedBus;
}

/**
 * The browser's `AudioOutput`, built on howler. Without an audio context it plays nothing, and keeps trying to create
 * one.
 */
export class HowlerOutput implements AudioOutput {
  private readonly clips = new Map<string, SoundClip>();
  private loading = new AbortController();
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private bus: MasterBus | undefined;
  private acoustics: Acoustics | undefined;

  /** @param files The bytes of each sound file, keyed by the recipe that names it. */
  constructor(private readonly files: ReadonlyMap<object, Uint8Array>) {}

  async load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void> {
    if (this.loading.signal.aborted) return;
    this.watchdog ??= setInterval(() => (!this.bus || this.bus.isClosed) && void this.connect(sounds), AUDIO_RETRY_MS);
    await this.connect(sounds);
  }

  start(key: string, options: PlayOptions, mix: Mix): Voice | undefined {
    const { bus } = this;
    const clip = this.clips.get(key);
    return clip && bus?.isRunning ? catchAudioErrors(() => new HowlerVoice(bus, clip, options, mix)) : undefined;
  }

  setAcoustics(acoustics: Acoustics): void {
    this.acoustics = acoustics;
    catchAudioErrors(() => this.bus?.reverb.set(acoustics));
  }

  dispose(): void {
    this.loading.abort();
    clearInterval(this.watchdog);
    // A stopped voice never fires `end`, so its listener would keep it in memory for as long as the clip is cached.
    for (const { howl } of this.clips.values()) catchAudioErrors(() => howl.stop().off('end'));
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
