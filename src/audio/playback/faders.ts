import type { AmbienceSpec, SoundSpec } from '../../content/art/sounds.ts';
import type { Acoustics, AudioOutput, Mix, PlayOptions, Voice } from './audio-output.ts';

export type VolumeChannel = 'effects' | 'voices' | 'ambience' | 'music';

/** A linear gain for each volume channel. */
export type Volumes = Readonly<Record<VolumeChannel, number>>;

export const isMusicAmbience = ({ alert, slot }: AmbienceSpec): boolean => alert !== undefined || slot === 'music';

/**
 * Wraps an `AudioOutput` to apply the player's volume for each channel. A change also affects voices that are playing.
 */
export class Faders implements AudioOutput {
  private volumes: Volumes = { effects: 1, voices: 1, ambience: 1, music: 1 };
  private sounds: ReadonlyMap<string, SoundSpec> = new Map();
  private live: { readonly voice: Voice; readonly channel: VolumeChannel; mix: Mix }[] = [];

  /** @param named The channel of each sound that a room or the UI names. */
  constructor(
    private readonly output: AudioOutput,
    private readonly named: ReadonlyMap<string, VolumeChannel>,
  ) {}

  setVolumes(volumes: Volumes): void {
    this.volumes = volumes;
    for (const { voice, channel, mix } of this.live) voice.adjust(this.faded(mix, channel));
  }

  load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void> {
    this.sounds = sounds;
    return this.output.load(sounds);
  }

  start(key: string, options: PlayOptions, mix: Mix): Voice | undefined {
    const channel = this.channelOf(key);
    const voice = this.output.start(key, options, this.faded(mix, channel));
    if (!voice) return undefined;
    const entry = { voice, channel, mix };
    this.live = [...this.live.filter((each) => !each.voice.ended), entry];
    return {
      get ended() {
        return voice.ended;
      },
      adjust: (next) => voice.adjust(this.faded((entry.mix = next), channel)),
      stop: () => voice.stop(),
    };
  }

  setAcoustics(acoustics: Acoustics): void {
    this.output.setAcoustics(acoustics);
  }

  dispose(): void {
    this.output.dispose();
  }

  private channelOf(key: string): VolumeChannel {
    const { spoken, ambience } = this.sounds.get(key) ?? {};
    if (ambience && isMusicAmbience(ambience)) return 'music';
    return this.named.get(key) ?? (ambience ? 'ambience' : spoken ? 'voices' : 'effects');
  }

  private faded(mix: Mix, channel: VolumeChannel): Mix {
    const volume = this.volumes[channel];
    return { ...mix, gain: mix.gain * volume, send: mix.send * volume };
  }
}
