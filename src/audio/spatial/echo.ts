import { clamp } from '../../space/math/scalar.ts';
import type { Acoustics } from '../playback/output.ts';
import { Random } from '../synth/random.ts';

/** Seconds of decay. A convolver cannot be changed without a click, so each room is a blend of these. */
const DECAYS = [0.4, 1.1, 2.6];
/** Seconds. Slow enough that a doorway, which is a tiny room, passes unnoticed. */
const GLIDE = 0.4;

/** The share of each of `DECAYS` in an echo of this length. They add up to 1. */
export function blendFor(decay: number): number[] {
  const upper = decay > DECAYS[1] ? 2 : 1;
  const between = Math.log(decay / DECAYS[upper - 1]) / Math.log(DECAYS[upper] / DECAYS[upper - 1]);
  const share = clamp(between, 0, 1);
  return DECAYS.map((_, n) => (n === upper ? share : n === upper - 1 ? 1 - share : 0));
}

/** Noise that dies away and darkens, after the gap before the first reflection. */
function fillResponse(samples: Float32Array, decay: number, sampleRate: number, random: Random): void {
  const gap = Math.round((0.004 + 0.01 * decay) * sampleRate);
  let smoothed = 0;
  let energy = 0;
  for (let i = gap; i < samples.length; i++) {
    const age = (i - gap) / (decay * sampleRate);
    // Reflections come singly at first, and then crowd together.
    const reflection = random.share() < 0.04 + 17 * age ? random.signed() : 0;
    smoothed += (0.11 + 0.55 * Math.exp(-4 * age)) * (reflection - smoothed);
    samples[i] = smoothed * 0.001 ** age;
    energy += samples[i] * samples[i];
  }
  // It is strongest in the lows, as most sounds are, so at full energy it would outweigh them.
  const gain = 0.6 / Math.sqrt(energy);
  for (let i = gap; i < samples.length; i++) samples[i] *= gain;
}

/** The echo of the listener's room. */
export class Echo {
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
        fillResponse(buffer.getChannelData(side), decay, sampleRate, new Random(`${side} ${decay}`));
      }
      const feed = new GainNode(context, { gain: 0 });
      const convolver = new ConvolverNode(context, { buffer, disableNormalization: true });
      this.input.connect(feed).connect(convolver).connect(destination);
      return feed;
    });
  }

  set({ decay, wet }: Acoustics): void {
    blendFor(decay).forEach((share, n) => {
      this.feeds[n].gain.setTargetAtTime(wet * Math.sqrt(share), this.context.currentTime, GLIDE);
    });
  }
}
