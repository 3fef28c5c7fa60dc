import type { IAudioMetadata } from 'music-metadata';
import { ART_LIMITS } from '../limits.ts';
import { flacSamples } from './flac-length.ts';
import { asciiAt, dataViewOf, impaired, undecodable, type MediaFlaw } from './flaw.ts';
import { mp3Seconds } from './mp3-length.ts';

export interface SoundInfo {
  readonly seconds: number;
  readonly flaw: MediaFlaw | undefined;
}

const ADVICE = 'Export it as 16-bit PCM WAV, MP3, Ogg Vorbis or FLAC.';
const NOT_SOUND = undecodable(`it is not a WAV, MP3, Ogg or FLAC file, whatever its name says. ${ADVICE}`);
const EMPTY = undecodable('it ends before any sound begins. Export or copy it again.');
const CUT_SHORT = impaired('it is cut short, so only its beginning will play. Export or copy it again.');

/**
 * The formats that every browser plays, by music-metadata's names for container and codec. 65534 is the extensible WAV
 * header, which 24-bit files use.
 */
const PORTABLE =
  /^(WAVE (PCM|IEEE_FLOAT|ALAW|MULAW|MPEGLAYER3|non-PCM \(65534\))|MPEG .*Layer 3|Ogg (Vorbis|Opus)|FLAC)/;
const SOME_BROWSERS = /AAC|MPEG|FLAC|Vorbis|Opus|EBML.* PCM/i;
/** The range of sample rates in Hz that Chromium decodes. */
const SAMPLE_RATES = { min: 3000, max: 768_000 };
/**
 * Estimates the length of a file that states none. It is a typical compressed rate, so it overestimates uncompressed
 * files.
 */
const ASSUMED_BYTES_PER_SECOND = 16_000;
/** A WAV that was written to a pipe states a size of 0, or one near the greatest that there is. */
const UNKNOWN_WAV_SIZE = 0x7f00_0000;
/** The length in seconds of two frames, which a decoder needs to recognise an MP3. */
const MIN_MP3 = 0.047;

/**
 * Predicts whether a browser can play a sound file, judging by content and not by name. Throws if the sound is too
 * long.
 */
export async function inspectSound(bytes: Uint8Array): Promise<SoundInfo> {
  // These variants of WAV play, and music-metadata does not read them.
  if (/^(RIFX....|RF64....|RIFF\0\0\0\0)WAVE/s.test(asciiAt(bytes, 0, 12)))
    return { seconds: bytes.length / (10 * ASSUMED_BYTES_PER_SECOND), flaw: undefined };
  const metadata = await readMetadata(bytes);
  if (!metadata?.format.container)
    return { seconds: 0, flaw: /^(RIFF|OggS|fLaC|ID3)/.test(asciiAt(bytes, 0, 4)) ? EMPTY : NOT_SOUND };
  const { sampleRate = 0, numberOfChannels = 1 } = metadata.format;
  const { seconds, isCutShort } = measure(bytes, metadata);
  const maxSeconds = ART_LIMITS.fileSamples / (sampleRate * numberOfChannels);
  if (seconds > maxSeconds)
    throw new Error(
      `it lasts ${Math.ceil(seconds)} seconds, and a file of ${sampleRate} Hz in ${numberOfChannels} channel(s) may last ${Math.floor(maxSeconds)}. Shorten it, or export it in mono at 32 kHz, as it is played.`,
    );
  const codec = codecFlaw(metadata);
  if (codec?.undecodable) return { seconds: 0, flaw: codec };
  return { seconds, flaw: seconds > 0 ? (isCutShort ? CUT_SHORT : codec) : EMPTY };
}

async function readMetadata(bytes: Uint8Array): Promise<IAudioMetadata | undefined> {
  // Imported on demand, since most levels have no sound files.
  const { parseBuffer } = await import('music-metadata');
  const read = (type?: string): Promise<IAudioMetadata | undefined> =>
    parseBuffer(bytes, type, { duration: true, skipCovers: true }).catch(() => undefined);
  // An MP3 that begins with padding or half a frame is not recognised by its first bytes.
  return (await read()) ?? (mp3Seconds(bytes).found >= MIN_MP3 ? read('audio/mpeg') : undefined);
}

function measure(bytes: Uint8Array, { format, quality }: IAudioMetadata): { seconds: number; isCutShort: boolean } {
  const { container, codec, duration, sampleRate = 0 } = format;
  if (!codec) return { seconds: 0, isCutShort: true };
  const stated = duration ?? 0;
  switch (container) {
    case 'WAVE': {
      const size = dataViewOf(bytes).getUint32(4, true);
      const isCutShort = size < UNKNOWN_WAV_SIZE && size > bytes.length;
      return { seconds: codec === 'MPEGLAYER3' ? mp3Seconds(bytes).found : stated, isCutShort };
    }
    case 'FLAC': {
      const seconds = flacSamples(bytes) / sampleRate;
      return { seconds: Math.min(seconds, duration ?? seconds), isCutShort: seconds < stated };
    }
    case 'MPEG': {
      if (!codec.endsWith('Layer 3')) return { seconds: stated, isCutShort: false };
      const mp3 = mp3Seconds(bytes);
      return { seconds: mp3.found < MIN_MP3 ? 0 : mp3.found, isCutShort: mp3.found < mp3.stated - MIN_MP3 * 2 };
    }
    case 'Ogg':
      return { seconds: stated, isCutShort: quality.warnings.some(({ message }) => message.includes('End-of-stream')) };
    default:
      return { seconds: duration ?? bytes.length / ASSUMED_BYTES_PER_SECOND, isCutShort: false };
  }
}

function codecFlaw({ format }: IAudioMetadata): MediaFlaw | undefined {
  const { container, codec, bitsPerSample = 0, sampleRate = SAMPLE_RATES.min } = format;
  if (!codec) return undefined;
  const kind = `${container} ${codec}`;
  const holding = `it holds ${codec} in ${container}`;
  if (!PORTABLE.test(kind))
    return container !== 'WAVE' && SOME_BROWSERS.test(kind) && !kind.includes('ALAC')
      ? impaired(`${holding}, which only some browsers play. ${ADVICE}`)
      : undecodable(`${holding}, which browsers do not play. ${ADVICE}`);
  if (bitsPerSample > 32)
    return undecodable(`it has ${bitsPerSample}-bit samples, and browsers play 32 at most. ${ADVICE}`);
  if (sampleRate < SAMPLE_RATES.min || sampleRate > SAMPLE_RATES.max)
    return undecodable(
      `its sample rate is ${sampleRate} Hz, and browsers play ${SAMPLE_RATES.min} to ${SAMPLE_RATES.max}.`,
    );
  return undefined;
}
