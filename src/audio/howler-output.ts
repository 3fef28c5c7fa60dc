import { Howler, type Howl } from 'howler';
import type { SoundSpec } from '../content/art/sounds.ts';
import { loadClips, spriteName, type Clip } from './clips.ts';
import { Echo } from './echo.ts';
import type { Acoustics, Mix, Output, Playing, Voice } from './output.ts';

/** What we use of howler that it does not publish. Its version is pinned for the sake of these. */
interface HowlInside {
  _soundById(id: number): { _node: GainNode };
}
interface HowlerInside {
  state: string;
  _autoResume(): void;
}
const howler = Howler as unknown as HowlerInside;
/** howler's own idea of the context's state lags until this is called, and it holds back voices meanwhile. */
const wake = (): void => howler._autoResume();

/** Seconds: the time constant of every change to a voice. */
const GLIDE = 0.03;
const STOP_AFTER_MS = 200;
/** The limiter raises everything by a few dB, and lets the sharpest peaks a little past full scale. */
const HEADROOM = 0.85;

interface Bus {
  readonly context: AudioContext;
  readonly limiter: DynamicsCompressorNode;
  readonly echo: Echo;
}

/** One for the page, since its echo is slow to make. */
let sharedBus: Bus | undefined;

function buildBus(): Bus {
  const context = Howler.ctx;
  const limiter = new DynamicsCompressorNode(context, { threshold: -8, knee: 4, ratio: 16, attack: 0.002 });
  limiter.connect(new GainNode(context, { gain: HEADROOM })).connect(Howler.masterGain);
  context.addEventListener('statechange', wake);
  if (context.state === 'running') wake();
  return { context, limiter, echo: new Echo(context, limiter) };
}

/** A howler voice, followed by a low-pass filter, and then by gains to the bus and to the echo. */
class HowlerVoice implements Voice {
  private readonly id: number;
  private readonly lowPass: BiquadFilterNode;
  private readonly direct: GainNode;
  private readonly send: GainNode;
  private readonly howl: Howl;
  private mix: Mix;
  ended = false;

  constructor(
    private readonly bus: Bus,
    { howl, takes }: Clip,
    { take, loop, anywhere, rate }: Playing,
    mix: Mix,
  ) {
    const { context } = bus;
    this.howl = howl;
    this.mix = { ...mix, gain: loop ? 0 : mix.gain, send: loop ? 0 : mix.send };
    this.lowPass = new BiquadFilterNode(context, { frequency: this.cutoffOf(mix), Q: -3 });
    this.direct = new GainNode(context, { gain: this.mix.gain });
    this.send = new GainNode(context, { gain: this.mix.send });
    this.lowPass.connect(this.direct).connect(bus.limiter);
    this.lowPass.connect(this.send).connect(bus.echo.input);

    // It starts silent, and stays so while it is rewired and while the first `pos` restarts it.
    this.id = howl.play(spriteName(take, loop));
    const node = (howl as unknown as HowlInside)._soundById(this.id)._node;
    node.disconnect();
    node.connect(this.lowPass);
    this.adjust(mix);
    howl.seek(takes[take].start + (anywhere ? Math.random() * takes[take].length : 0), this.id);
    if (rate !== 1) howl.rate(rate, this.id);
    howl.volume(1, this.id);
    if (!loop) howl.once('end', () => this.release(), this.id);
  }

  adjust(mix: Mix): void {
    if (this.ended) return;
    if (mix.gain !== this.mix.gain) this.glide(this.direct.gain, mix.gain);
    if (mix.send !== this.mix.send) this.glide(this.send.gain, mix.send);
    if (mix.cutoff !== this.mix.cutoff) this.glide(this.lowPass.frequency, this.cutoffOf(mix));
    // howler's listener, which lags, is left at the origin. At a distance of 1 its panner adds no loss.
    if (mix.direction) this.howl.pos(mix.direction.x, mix.direction.y, mix.direction.z, this.id);
    this.mix = mix;
  }

  stop(): void {
    if (this.ended) return;
    this.adjust({ ...this.mix, gain: 0, send: 0 });
    this.ended = true;
    setTimeout(() => {
      if (this.howl.state() === 'loaded') this.howl.stop(this.id).off('end', undefined, this.id);
      this.release();
    }, STOP_AFTER_MS);
  }

  private release(): void {
    this.ended = true;
    this.direct.disconnect();
    this.send.disconnect();
  }

  private glide(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(value, this.bus.context.currentTime, GLIDE);
  }

  private cutoffOf({ cutoff }: Mix): number {
    return Math.min(cutoff, this.bus.context.sampleRate / 2);
  }
}

/** With `clips.ts`, the only code that knows howler. Where there is no Web Audio, it plays nothing. */
export class HowlerOutput implements Output {
  private readonly clips = new Map<string, Clip>();
  private readonly disposal = new AbortController();
  private bus: Bus | undefined;
  private acoustics: Acoustics | undefined;

  /** @param files The recordings, by their recipes. */
  constructor(private readonly files: ReadonlyMap<object, Uint8Array>) {}

  async load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void> {
    if (typeof AudioContext === 'undefined' || Howler.noAudio) return;
    Howler.autoSuspend = false;
    await loadClips(sounds, this.files, this.disposal.signal, (key, clip) => {
      // The first Howl may replace the context, so nothing is built before it.
      this.bus = sharedBus ??= buildBus();
      if (this.clips.size === 0 && this.acoustics) this.bus.echo.set(this.acoustics);
      this.clips.set(key, clip);
    });
  }

  start(key: string, playing: Playing, mix: Mix): Voice | undefined {
    const clip = this.clips.get(key);
    // howler would queue the voice, and play the whole queue at the first click.
    if (!clip || this.bus?.context.state !== 'running' || howler.state !== 'running') return undefined;
    return new HowlerVoice(this.bus, clip, playing, mix);
  }

  setAcoustics(acoustics: Acoustics): void {
    this.acoustics = acoustics;
    this.bus?.echo.set(acoustics);
  }

  dispose(): void {
    this.disposal.abort();
    for (const { howl } of this.clips.values()) howl.stop();
    this.clips.clear();
    this.bus = undefined;
  }
}
