import type { SoundSpec } from '../content/art/sounds.ts';
import { bringTo } from './synth/measure.ts';
import { reelOf, type Reel } from './synth/reel.ts';
import { SAMPLE_RATE } from './synth/signal.ts';

/** A mod's recording, as if it had been synthesised: in mono, and as loud as its recipe says. */
export async function decode(sound: SoundSpec, bytes: Uint8Array): Promise<Reel> {
  const recording = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer);
  const mixer = new OfflineAudioContext(1, recording.length, SAMPLE_RATE);
  const source = new AudioBufferSourceNode(mixer, { buffer: recording });
  source.connect(mixer.destination);
  source.start();
  const samples = (await mixer.startRendering()).getChannelData(0);
  return reelOf([bringTo(samples, sound.loudness)], sound.loop);
}
