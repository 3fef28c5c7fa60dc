import type { Howl } from 'howler';
import { catchAudioErrors } from './audio-errors.ts';
import type { Mix, PlayOptions, Voice } from './audio-output.ts';
import { spriteName, type SoundClip } from './clips.ts';
import type { MasterBus } from './master-bus.ts';

/** The private parts of a `Howl` that we use. howler's version is pinned because of them. */
interface HowlInternals {
  _soundById(id: number): { _node: GainNode };
}

/** The time constant, in seconds, that smooths every change of a voice's gain or filter. */
const SMOOTHING_SECONDS = 0.03;
const STOP_AFTER_MS = 200;

/** A howler voice, routed through a low-pass filter and then through separate gains to the limiter and the reverb. */
export class HowlerVoice implements Voice {
  private readonly id: number;
  private readonly lowPass: BiquadFilterNode;
  private readonly direct: GainNode;
  private readonly send: GainNode;
  private readonly howl: Howl;
  private mix: Mix;
  private finished = false;

  constructor(
    private readonly bus: MasterBus,
    { howl, takes }: SoundClip,
    { take, loop, randomStart, rate }: PlayOptions,
    mix: Mix,
  ) {
    const { context } = bus;
    this.howl = howl;
    this.mix = { ...mix, gain: loop ? 0 : mix.gain, send: loop ? 0 : mix.send };
    this.lowPass = new BiquadFilterNode(context, { frequency: this.cutoffOf(mix), Q: -3 });
    this.direct = new GainNode(context, { gain: this.mix.gain });
    this.send = new GainNode(context, { gain: this.mix.send });
    this.lowPass.connect(this.direct).connect(bus.limiter);
    this.lowPass.connect(this.send).connect(bus.reverb.input);

    // The sound starts at volume 0, and stays silent while it is rewired and while the first `pos` call restarts it.
    this.id = howl.play(spriteName(take, loop));
    const node = (howl as unknown as HowlInternals)._soundById(this.id)._node;
    node.disconnect();
    node.connect(this.lowPass);
    this.adjust(mix);
    howl.seek(takes[take].start + (randomStart ? Math.random() * takes[take].length : 0), this.id);
    if (rate !== 1) howl.rate(rate, this.id);
    howl.volume(1, this.id);
    if (!loop) howl.once('end', () => this.release(), this.id);
  }

  get ended(): boolean {
    return this.finished || this.bus.isClosed;
  }

  adjust(mix: Mix): void {
    if (!this.ended) catchAudioErrors(() => this.glideTo(mix));
  }

  stop(): void {
    if (this.ended) return;
    this.adjust({ ...this.mix, gain: 0, send: 0 });
    this.finished = true;
    setTimeout(() => {
      if (this.howl.state() === 'loaded')
        catchAudioErrors(() => this.howl.stop(this.id).off('end', undefined, this.id));
      this.release();
    }, STOP_AFTER_MS);
  }

  private release(): void {
    this.finished = true;
    this.direct.disconnect();
    this.send.disconnect();
  }

  private glideTo(mix: Mix): void {
    if (mix.gain !== this.mix.gain) this.glide(this.direct.gain, mix.gain);
    if (mix.send !== this.mix.send) this.glide(this.send.gain, mix.send);
    if (mix.cutoff !== this.mix.cutoff) this.glide(this.lowPass.frequency, this.cutoffOf(mix));
    // howler's listener lags, so it stays at the origin and directions are relative to the head. At a distance of 1 the
    // panner does not attenuate.
    if (mix.direction) this.howl.pos(mix.direction.x, mix.direction.y, mix.direction.z, this.id);
    this.mix = mix;
  }

  private glide(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(value, this.bus.context.currentTime, SMOOTHING_SECONDS);
  }

  private cutoffOf({ cutoff }: Mix): number {
    return Math.min(cutoff, this.bus.context.sampleRate / 2);
  }
}
