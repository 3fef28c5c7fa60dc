import { expect, test } from 'vitest';
import { problemsIn } from '../play.ts';
import { embed, pictured, png, squareGltf } from './gltf-files.ts';

const PNG = png(20, 20, (x, y) => [x * y, x, y, 255]);
const segment = (marker: number, ...data: number[]) => [0xff, marker, 0, data.length + 2, ...data];
/** The framing of a JPEG, with a thumbnail's end marker in its first segment. */
const jpeg = (frame = 0xc0) =>
  Buffer.from(
    [
      [0xff, 0xd8],
      segment(0xe2, 0xff, 0xda, 0xff, 0xd9),
      segment(frame, 8, 0, 16, 0, 16, 1, 1, 0x11, 0),
      segment(0xda, 1, 1, 0, 0, 63, 0),
      [1, 2, 0xff, 0, 3, 0xff, 0xd9],
    ].flat(),
  );
const WEBP = Buffer.from('RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0', 'latin1');
const check = (bytes: Buffer) => problemsIn({ format: 1, images: { it: { file: 'a.png' } } }, { 'a.png': bytes });

test.each([PNG, PNG.subarray(0, -12), jpeg(), Buffer.concat([jpeg(0xc2), Buffer.from('trailer')]), WEBP])(
  'an image that a browser shows passes (%#)',
  async (bytes) => expect(await check(bytes)).toEqual([]),
);

test.each([
  ['it is cut short', PNG.subarray(0, 200)],
  ['it is cut short', PNG.subarray(0, 33)],
  ['it is cut short', PNG.subarray(0, 8)],
  ['it is damaged', Buffer.from(PNG).fill(0, 100, 110)],
  ['it is cut short', jpeg().subarray(0, -2)],
  ['it is cut short', jpeg().subarray(0, 12)],
  ['it is a lossless or arithmetic JPEG', jpeg(0xc9)],
  ['it is cut short', WEBP.subarray(0, -4)],
])('an image that it does not show fails: %s (%#)', async (cause, bytes) => {
  expect(await check(bytes)).toEqual([expect.stringContaining(`error: A browser cannot decode a.png: ${cause}`)]);
});

test("a glTF file's images are checked too", async () => {
  const files = { 'a.gltf': squareGltf(pictured(embed(PNG.subarray(0, 200)))) };
  expect(await problemsIn({ format: 1, models: { it: { file: 'a.gltf' } } }, files)).toEqual([
    expect.stringContaining('error: A browser cannot decode a.gltf: its image 0 is cut short'),
  ]);
});
