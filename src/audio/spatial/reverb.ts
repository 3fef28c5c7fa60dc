import { clamp } from '../../space/math/scalar.ts';
import type { Acoustics } from '../playback/audio-output.ts';
import { SynthRandom } from '../synth/random.ts';

/**
 * The decay times, in seconds, of three fixed impulse responses. A convolver's response cannot be changed without a
 * click, so each room blends these.
 */
const DECAYS = [0.4, 1.1, 2.6];
/**
 * The time constant, in seconds, of a change of reverb. It is slow enough that a doorway, which is a tiny room, passes
 * unnoticed.
 */
const SMOOTHING_SECONDS = 0.4;

/** Returns the weight of each of `DECAYS` in a reverb with this decay time. The weights add up to 1. */
export function reverbWeights(decay: number): number[] {
  const upper = decay > DECAYS[1] ? 2 : 1;
  const between = Math.log(decay / DECAYS[upper - 1]) / Math.log(DECAYS[upper] / DECAYS[upper - 1]);
  const share = clamp(between, 0, 1);
  return DECAYS.map((_, n) => (n === upper ? share : n === upper - 1 ? 1 - share : 0));
}

/** Fills an impulse response: a pre-delay, then noise that decays and loses its high frequencies. */
function fillImpulseResponse(samples: Float32Array, decay: number, sampleRate: number, random: SynthRandom): void {
  const gap = Math.round((0.004 + 0.01 * decay) * sampleRate);
  let smoothed = 0;
  let energy = 0;
  for (let i = gap; i < samples.length; i++) {
    const age = (i - gap) / (decay * sampleRate);
    // Reflections are sparse at first, and then grow dense.
    const reflection = random.next() < 0.04 + 17 * age ? random.signed() : 0;
    smoothed += (0.11 + 0.55 * Math.exp(-4 * age)) * (reflection - smoothed);
    samples[i] = smoothed * 0.001 ** age;
    energy += samples[i] * samples[i];
  }
  // The response is strongest at low frequencies, as most sounds are, so at unit energy it would drown the direct
  // sound.
  const gain = 0.6 / Math.sqrt(energy);
  for (let i = gap; i < samples.length; i++) samples[i] *= gain;
}

/** A convolution reverb that follows the acoustics of the listener's room. */
export class Reverb {
  readonly input: GainNode;
  private readonly feeds: readonly GainNode[];

  constructor(
    private readonly context: AudioContext,
    destination: AudioNode,
  ) {
    const { sampleRate } = context;
    this.input = new GainNode(context, { channelCount: 1, channelCountMode: 'explicit' });
    this.feeds = DECAYS.map((decay) => {
      const buffer = context.createBuffer(2, Math.round(decay * sampleRate), sampleRate);
      for (const side of [0, 1]) {
        fillImpulseResponse(buffer.getChannelData(side), decay, sampleRate, new SynthRandom(`${side} ${decay}`));
      }
      const feed = new GainNode(context, { gain: 0 });
      const convolver = new ConvolverNode(context, { buffer, disableNormalization: true });
      this.input.connect(feed).connect(convolver).connect(destination);
      return feed;
    });
  }

  set({ decay, wet }: Acoustics): void {
    reverbWeights(decay).forEach((share, n) => {
      this.feeds[n].gain.setTargetAtTime(wet * Math.sqrt(share), this.context.currentTime, SMOOTHING_SECONDS);
    });
  }
}
