import type { AmbienceSpec, SoundSpec } from '../../content/art/sounds.ts';
import type { Acoustics, Mix, Output, Playing, Voice } from './output.ts';

export type Channel = 'effects' | 'voices' | 'ambience' | 'music';

/** Gains. */
export type Volumes = Readonly<Record<Channel, number>>;

export const isScore = ({ alert, slot }: AmbienceSpec): boolean => alert !== undefined || slot === 'music';

/** An output with a volume for each kind of sound. A change reaches the voices that are playing. */
export class Faders implements Output {
  private volumes: Volumes = { effects: 1, voices: 1, ambience: 1, music: 1 };
  private sounds: ReadonlyMap<string, SoundSpec> = new Map();
  private live: { readonly voice: Voice; readonly channel: Channel; mix: Mix }[] = [];

  /** @param named The channels of the sounds that rooms and the interface name. */
  constructor(
    private readonly output: Output,
    private readonly named: ReadonlyMap<string, Channel>,
  ) {}

  setVolumes(volumes: Volumes): void {
    this.volumes = volumes;
    for (const { voice, channel, mix } of this.live) voice.adjust(this.faded(mix, channel));
  }

  load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void> {
    this.sounds = sounds;
    return this.output.load(sounds);
  }

  start(key: string, playing: Playing, mix: Mix): Voice | undefined {
    const channel = this.channelOf(key);
    const voice = this.output.start(key, playing, this.faded(mix, channel));
    if (!voice) return undefined;
    const playingNow = { voice, channel, mix };
    this.live = [...this.live.filter((each) => !each.voice.ended), playingNow];
    return {
      get ended() {
        return voice.ended;
      },
      adjust: (next) => voice.adjust(this.faded((playingNow.mix = next), channel)),
      stop: () => voice.stop(),
    };
  }

  setAcoustics(acoustics: Acoustics): void {
    this.output.setAcoustics(acoustics);
  }

  dispose(): void {
    this.output.dispose();
  }

  private channelOf(key: string): Channel {
    const { spoken, ambience } = this.sounds.get(key) ?? {};
    if (ambience && isScore(ambience)) return 'music';
    return this.named.get(key) ?? (ambience ? 'ambience' : spoken ? 'voices' : 'effects');
  }

  private faded(mix: Mix, channel: Channel): Mix {
    const volume = this.volumes[channel];
    return { ...mix, gain: mix.gain * volume, send: mix.send * volume };
  }
}
