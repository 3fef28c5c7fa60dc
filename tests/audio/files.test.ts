import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inspectSound } from '../../src/content/art/media/inspect-sound.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { png } from '../entities/gltf-files.ts';
import { filesOf, problemsIn } from '../play.ts';
import { flac, mp3, ogg, wav } from './sound-files.ts';

const half = (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1);
const levelWith = (file: string) => ({ format: 1, sounds: { it: { file } } });
const piped = wav().fill(0xff, 4, 8).fill(0xff, 40, 44);

test.each([
  ['16-bit WAV', wav(), 1],
  ['8-bit WAV', wav({ bits: 8, seconds: 2 }), 2],
  ['float WAV', wav({ codec: 3, bits: 32, channels: 2 }), 1],
  ['A-law WAV', wav({ codec: 6, bits: 8 }), 1],
  ['WAV that was written to a pipe', piped, 1],
  ['MP3', mp3(125), 3],
  ['MP3 that begins in mid-frame', mp3(126).subarray(100), 3],
  ['FLAC', flac(250), 32],
  ['FLAC that states no length', flac(250, 0), 32],
  ['Ogg Opus', ogg('opus', 4), 4],
])('a %s passes, under any name, and its length is known', async (_, bytes, seconds) => {
  expect(await problemsIn(levelWith('a.wav'), { 'a.wav': bytes })).toEqual([]);
  expect((await inspectSound(bytes)).seconds).toBeCloseTo(seconds, 1);
});

test.each([
  ['it holds ADPCM in WAVE', wav({ codec: 2, bits: 4 })],
  ['it holds DVI_ADPCM in WAVE', wav({ codec: 17, bits: 4 })],
  ['it holds Speex', ogg('speex', 2)],
  ['it has 64-bit samples', wav({ codec: 3, bits: 64 })],
  ['its sample rate is 2000 Hz', wav({ rate: 2000 })],
  ['it ends before any sound begins', wav().subarray(0, 44)],
  ['it ends before any sound begins', wav().subarray(0, 20)],
  ['it ends before any sound begins', mp3(50).subarray(0, 500)],
  ['it ends before any sound begins', flac(50).subarray(0, 42)],
  ['it ends before any sound begins', ogg('opus', 2).subarray(0, 100)],
  ['it is not a WAV, MP3, Ogg or FLAC file', Buffer.from('<html>Not found</html>')],
  ['it is not a WAV, MP3, Ogg or FLAC file', png(4, 4, () => [0, 0, 0, 0])],
  ['it is not a WAV, MP3, Ogg or FLAC file', Buffer.alloc(0)],
])('check fails, and the level still plays: %s (%#)', async (cause, bytes) => {
  expect(await problemsIn(levelWith('a.ogg'), { 'a.ogg': bytes })).toEqual([
    expect.stringContaining(`level.json:5:12: error: A browser cannot decode a.ogg: ${cause}`),
  ]);
  const { value } = await loadLevel(filesOf({ 'level.json': levelWith('a.ogg'), 'a.ogg': bytes }), 'level.json');
  expect(value).toBeDefined();
});

test.each([wav(), mp3(100), flac(100), ogg('opus', 8)])('half a file plays, with a warning (%#)', async (bytes) => {
  expect(await problemsIn(levelWith('a.mp3'), { 'a.mp3': half(bytes) })).toEqual([
    expect.stringContaining('warning: Mend a.mp3: it is cut short'),
  ]);
});

test('random bytes are never accepted as a sound file', async () => {
  const noise = fc.uint8Array({ minLength: 100, maxLength: 4000, size: 'max' });
  const trial = async (bytes: Uint8Array) => {
    expect((await inspectSound(bytes)).flaw?.undecodable).toBe(true);
  };
  await fc.assert(fc.asyncProperty(noise, trial), { seed: 3, numRuns: 40 });
});

test('a file that is truncated or corrupted anywhere is inspected without a crash, or refused for its length', async () => {
  const trial = async (whole: Buffer, end: number, at: number, byte: number) => {
    const bytes = Uint8Array.from(whole.subarray(0, end)).fill(byte, at, at + 1);
    const outcome = await inspectSound(bytes).catch(({ message }) => message);
    if (typeof outcome === 'string') expect(outcome).toMatch(/^it lasts \d+ seconds/);
    else expect(Number.isFinite(outcome.seconds) && outcome.seconds >= 0).toBe(true);
  };
  const files = fc.constantFrom(wav(), mp3(5), flac(20), ogg('opus', 2));
  await fc.assert(fc.asyncProperty(files, fc.nat(1500), fc.nat(60), fc.nat(255), trial), { seed: 4, numRuns: 600 });
});
