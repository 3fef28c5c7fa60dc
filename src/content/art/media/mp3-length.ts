import { asciiAt, dataViewOf } from './flaw.ts';

/** Layer 3 bit rates in kbit/s, by a header's index: for MPEG 1, and for later versions. */
const BIT_RATES = [
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
const SAMPLE_RATES = [44_100, 48_000, 32_000];
/** What a sample rate is divided by, for each value of the version bits. */
const DIVISORS = [4, 0, 2, 1];

interface Frame {
  readonly bytes: number;
  readonly seconds: number;
}

function frameAt(bytes: Uint8Array, at: number): Frame | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return undefined;
  const divisor = DIVISORS[(bytes[at + 1] >> 3) & 3];
  const bitRate = BIT_RATES[divisor === 1 ? 0 : 1][bytes[at + 2] >> 4] * 1000;
  const sampleRate = SAMPLE_RATES[(bytes[at + 2] >> 2) & 3] / divisor;
  const samples = divisor === 1 ? 1152 : 576;
  const size = Math.floor((samples * bitRate) / (8 * sampleRate)) + ((bytes[at + 2] >> 1) & 1);
  return size > 4 ? { bytes: size, seconds: samples / sampleRate } : undefined;
}

/**
 * Measures an MP3 by counting its frames, since the bit rate may vary and a truncated file keeps its tag. `stated` is
 * the length in its Xing or Info tag, or 0.
 */
export function mp3Seconds(bytes: Uint8Array): { found: number; stated: number } {
  let [found, stated] = [0, 0];
  for (let at = bytes.indexOf(0xff); at >= 0;) {
    const frame = frameAt(bytes, at);
    // Arbitrary data can look like one header, so a frame counts only if another follows it.
    const isReal = frame && frameAt(bytes, at + frame.bytes);
    if (isReal) {
      const tag = found === 0 ? asciiAt(bytes, at, 40).search(/Xing|Info/) : -1;
      if (tag > 0 && at + tag + 12 <= bytes.length && bytes[at + tag + 7] & 1)
        stated = dataViewOf(bytes).getUint32(at + tag + 8) * frame.seconds;
      found += frame.seconds;
    }
    at = bytes.indexOf(0xff, at + (isReal ? frame.bytes : 1));
  }
  return { found, stated };
}
