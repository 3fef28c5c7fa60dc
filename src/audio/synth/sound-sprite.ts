import type { SoundSpec } from '../../content/art/sounds.ts';
import { renderTake } from './render.ts';
import { SAMPLE_RATE, toSamples } from './signal.ts';

/**
 * The padding, in samples, on each side of a take. A loop's padding continues the loop, so that resampling leaves no
 * click at the seam.
 */
const MARGIN = toSamples(0.02);
const HEADER_BYTES = 44;
const FLOAT_FORMAT = 3;

/** An audio sprite: all takes of one sound in one WAV file. */
export interface SoundSprite {
  readonly wav: ArrayBuffer;
  /** Where each take lies in the file, in seconds. */
  readonly takes: readonly { readonly start: number; readonly length: number }[];
}

function writeHeader(wav: ArrayBuffer): void {
  const view = new DataView(wav);
  const write = (at: number, text: string): void => new Uint8Array(wav).set(new TextEncoder().encode(text), at);
  write(0, 'RIFF');
  view.setUint32(4, wav.byteLength - 8, true);
  write(8, 'WAVEfmt ');
  view.setUint32(16, 16, true);
  view.setUint16(20, FLOAT_FORMAT, true);
  view.setUint16(22, 1, true);
  view.setUint32(24, SAMPLE_RATE, true);
  view.setUint32(28, SAMPLE_RATE * 4, true);
  view.setUint16(32, 4, true);
  view.setUint16(34, 32, true);
  write(36, 'data');
  view.setUint32(40, wav.byteLength - HEADER_BYTES, true);
}

export function renderSoundSprite(sound: SoundSpec, key: string): SoundSprite {
  return packSoundSprite(
    Array.from({ length: sound.variations }, (_, take) => renderTake(sound, key, take)),
    sound.loop,
  );
}

/** Packs takes, which must be equally long, into one 32-bit float WAV file. */
export function packSoundSprite(renderedTakes: readonly Float32Array[], loop: boolean): SoundSprite {
  const count = renderedTakes[0].length;
  const stride = count + 2 * MARGIN;
  const wav = new ArrayBuffer(HEADER_BYTES + 4 * stride * renderedTakes.length);
  writeHeader(wav);
  const data = new Float32Array(wav, HEADER_BYTES);
  const takes = renderedTakes.map((samples, take) => {
    const first = take * stride + MARGIN;
    data.set(samples, first);
    if (loop) {
      data.set(samples.subarray(count - MARGIN), first - MARGIN);
      data.set(samples.subarray(0, MARGIN), first + count);
    }
    return { start: first / SAMPLE_RATE, length: count / SAMPLE_RATE };
  });
  return { wav, takes };
}
