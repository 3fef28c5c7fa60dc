import { ART_LIMITS } from '../../content/art/limits.ts';
import type { SoundSpec } from '../../content/art/sounds.ts';
import { normaliseLoudness } from '../synth/loudness.ts';
import { SAMPLE_RATE } from '../synth/signal.ts';
import { packSoundSprite, type SoundSprite } from '../synth/sound-sprite.ts';

/**
 * Decodes a mod's sound file into the same form as a synthesised sound: mono, and normalised to the recipe's loudness.
 */
export async function decodeSoundFile(sound: SoundSpec, bytes: Uint8Array): Promise<SoundSprite> {
  const recording = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer);
  // The level loader checked only the length in the file's header, which may be wrong.
  if (recording.length > ART_LIMITS.soundSeconds * SAMPLE_RATE) throw new Error('It is too long.');
  const mixer = new OfflineAudioContext(1, recording.length, SAMPLE_RATE);
  const source = new AudioBufferSourceNode(mixer, { buffer: recording });
  source.connect(mixer.destination);
  source.start();
  const samples = (await mixer.startRendering()).getChannelData(0);
  // One NaN would stay in the echo and the limiter, and silence every sound after it.
  for (let at = 0; at < samples.length; at++) if (!Number.isFinite(samples[at])) samples[at] = 0;
  return packSoundSprite([normaliseLoudness(samples, sound.loudness)], sound.loop);
}
