import { expect, test } from '@playwright/test';
import { embed, pictured, png, squareGlb } from '../entities/gltf-files.ts';
import { openHarness } from './harness.ts';
import type * as harness from './light-levels-page.ts';

declare const window: { harness: typeof harness };

const [RED, GREEN] = [png(4, 4, () => [255, 0, 0, 255]), png(4, 4, () => [0, 255, 0, 255])];

const levelWith = (weather = {}) => ({
  images: { mural: { file: 'mural.png' } },
  materials: { mural: { footstep: 'stepTile', image: 'mural', fit: true } },
  models: { banner: { file: 'banner.glb', scale: 2 } },
  rooms: {
    hall: { min: [0, 0, 0], max: [6, 3, 6], ambient: 0.3, ambientColour: '#ffffff' },
    doorway: { min: [6, 0, 2], max: [6.4, 2.4, 4], style: 'opening' },
    yard: { min: [6.4, 0, 0], max: [18, 5, 6], style: 'yard', ambient: 0.1, ...weather },
  },
  solids: {
    mural: { min: [3.5, 0.5, 0], max: [5.5, 2.5, 0.3], material: 'mural' },
    awning: { min: [13, 2.5, 0], max: [18, 2.7, 6] },
  },
  entities: {
    start: { is: 'PlayerStart', at: [3, 0, 5] },
    banner: { is: 'Object', at: [1.5, 0.5, 0.5], props: { Model: { asset: 'banner' } } },
  },
});

const BANNER = [1.5, 1.5, 2, 0, 0];
const MURAL = [4.5, 1.5, 2, 0, 0];
const OUT_OF_THE_DOOR = [4, 1.5, 3, -90, 0];
const UNDER_THE_AWNING = [14, 1.5, 3, -90, 0];

const meanOf = (bytes: number[], channel: number) =>
  bytes.filter((_, at) => at % 4 === channel).reduce((sum, byte) => sum + byte) / (bytes.length / 4);
const redness = (bytes: number[]) => meanOf(bytes, 0) - meanOf(bytes, 1);
const changed = (a: number[], b: number[]) => a.filter((byte, at) => Math.abs(byte - b[at]) > 2).length;

test('one view shows level after level, with their files and weather, and compiles, fetches and leaks nothing', async ({
  page,
}) => {
  await openHarness(page, 'tests/browser/light-levels-page.ts', {});
  const [requests, warnings]: string[][] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => message.text().startsWith('Cannot show') && warnings.push(message.text()));
  const show = (mural: Buffer, banner: Buffer, weather = {}) => {
    const files = { 'mural.png': [...mural], 'banner.glb': [...squareGlb(pictured(embed(banner)))] };
    return page.evaluate(([level, all]) => window.harness.show(level, all), [levelWith(weather), files] as const);
  };
  const see = (from: number[], seconds = 0) =>
    page.evaluate(([place, passed]) => window.harness.see(place, passed), [from, seconds] as const);
  const gpuUsage = async () => {
    await show(RED, GREEN);
    for (const from of [BANNER, OUT_OF_THE_DOOR]) await see(from);
    return page.evaluate(() => window.harness.gpuUsage());
  };

  await show(RED, GREEN);
  expect(redness(await see(MURAL))).toBeGreaterThan(50);
  expect(redness(await see(BANNER))).toBeLessThan(-50);
  const before = await gpuUsage();

  await show(GREEN, RED, { rain: 1 });
  expect(redness(await see(MURAL))).toBeLessThan(-50);
  expect(redness(await see(BANNER))).toBeGreaterThan(50);
  expect(changed(await see(OUT_OF_THE_DOOR), await see(OUT_OF_THE_DOOR, 0.1))).toBeGreaterThan(30);
  for (const dry of [MURAL, UNDER_THE_AWNING]) expect(changed(await see(dry), await see(dry, 0.1))).toBe(0);

  const [clear, indoors] = [await see(OUT_OF_THE_DOOR), await see(MURAL)];
  await show(GREEN, RED, { fog: 1, fogColour: '#ff0000' });
  expect(redness(await see(OUT_OF_THE_DOOR))).toBeGreaterThan(redness(clear) + 30);
  expect(changed(indoors, await see(MURAL))).toBe(0);

  // These files have valid image headers, so only the browser can tell that they are broken.
  await show(RED.subarray(0, 20), GREEN.subarray(0, 21));
  expect(Math.abs(redness(await see(MURAL)))).toBeLessThan(20);
  expect(warnings).toEqual([expect.stringContaining('mural.png'), expect.stringContaining('banner.glb')]);

  expect(await gpuUsage()).toEqual({ ...before, linked: 0 });
  expect(requests).toEqual([]);
});
