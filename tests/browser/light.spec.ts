import { expect, test } from '@playwright/test';
import { openHarness } from './harness.ts';
import type * as harness from './light-page.ts';

declare const window: { harness: typeof harness };

// The rooms use stock styles, with all their trim. The hall rises above the yard's sky, and so shades it from the moon.
const LEVEL = {
  moon: { yaw: 55, pitch: 40 },
  rooms: {
    hall: { min: [0, 0, 0], max: [9, 6.5, 8], style: 'hall' },
    window: { min: [-0.4, 1.2, 2], max: [0, 3.2, 4], style: 'opening' },
    lane: { min: [-7, 0, -4], max: [-0.4, 4, 8], style: 'street' },
    yardDoorway: { min: [9, 0, 5], max: [9.4, 2.1, 6.2], style: 'opening' },
    yard: { min: [9.4, 0, -2], max: [22, 3.5, 11], style: 'yard' },
    cellarDoorway: { min: [4, 0, 8], max: [5, 2.1, 8.4], style: 'opening' },
    cellar: { min: [-3, 0, 8.4], max: [9, 3, 14], style: 'cellar' },
  },
  solids: {
    pier: { min: [5.7, 0, 2.7], max: [6.3, 6.5, 3.3], material: 'dressedStone' },
    cellarPier: { min: [2.7, 0, 12], max: [3.3, 3, 12.6], material: 'stone' },
    trough: { min: [18, 0, 5], max: [19, 0.9, 8], material: 'stone' },
  },
  entities: {
    start: { is: 'PlayerStart', at: [7, 0, 1.5] },
    hallTorch: { is: 'Torch', at: [7.5, 2.2, 0.3], yaw: 180 },
    doorTorch: { is: 'Torch', at: [7.5, 2.2, 7.7] },
    yardTorch: { is: 'Torch', at: [14, 2.2, 10.7] },
    crate: { is: 'Crate', at: [7.5, 0, 5.5] },
    yardCrate: { is: 'Crate', at: [20, 0, 2] },
    sentry: { is: 'Guard', at: [15, 0, 8], yaw: 180 },
    bearer: { is: 'LanternGuard', at: [-2, 0, 10.5], yaw: -90, links: { Patrol: ['post'] } },
    // The lantern is a spotlight that turns. The torch is too wide a cone for that, and has a cube of shadows.
    bullseye: {
      is: 'BullseyeLantern',
      at: [17, 2, -1.5],
      yaw: -178,
      pitch: -15,
      props: { Spin: { yaw: 3 }, Light: { brightness: 0.3 } },
    },
    hooded: { is: 'Torch', at: [11.5, 2, 3], pitch: -60, props: { Light: { cone: 130, brightness: 0.4 } } },
    post: { is: 'Waypoint', at: [7.5, 0, 10.5] },
  },
};

const VANTAGES: Record<string, harness.Vantage[]> = {
  torches: [
    [2, 1.66, 7, -50, -12],
    [4, 1.66, 1, -140, -12],
  ],
  'moon through a window': [[4.5, 1.66, 7.5, 35, -25]],
  'moon in a yard': [
    [21, 1.66, 10, 50, -15],
    [11, 1.66, 0, -130, -15],
  ],
  cones: [
    [15.5, 2.6, 1, -150, -25],
    [12, 2.6, 5, 0, -35],
  ],
  'a carried lantern': [
    [8, 1.66, 13.3, 60, -15],
    [-1, 1.66, 9.5, -110, -15],
  ],
};

/** Views of lamps' and the moon's light that has come through the clouds of `SMOKE`. */
const SMOKY_VANTAGES: Record<string, harness.Vantage[]> = {
  'torches through smoke': [VANTAGES.torches[0]],
  'moon and cones through smoke': [VANTAGES['moon in a yard'][0], VANTAGES.cones[0]],
};
const SMOKE = [
  [7, 1.5, 1],
  [16, 2, 4],
].map((at) => ({ do: 'pour', type: 'Smoke', litres: 8000, at }));

const agrees = ({ drawn, counted }: harness.Sample): boolean => Math.abs(drawn - counted) <= 0.1 * counted;
/** Whether the picture or the game has a sample lit. Dark samples agree too easily, so lit ones are also judged alone. */
const isLit = ({ drawn, counted, ambient }: harness.Sample): boolean => Math.max(drawn, counted) > 1.2 * ambient;

function shareOf(name: string, samples: harness.Sample[]): number {
  const share = samples.filter(agrees).length / samples.length;
  console.log(`${name}: ${(100 * share).toFixed(1)}% of ${samples.length} points are within 10%`);
  return share;
}

test('the picture shows the light that the game counts, and the gem depends on neither gaze nor quality', async ({
  page,
}) => {
  await openHarness(page, 'tests/browser/light-page.ts', LEVEL);
  const readings: unknown[] = [];
  for (const antialiasing of [false, true]) {
    const quality = antialiasing ? 'antialiased' : 'plain';
    await page.evaluate((wanted) => window.harness.start(wanted), antialiasing);
    await page.evaluate(() => window.harness.play(240));
    expect(await page.evaluate(() => window.harness.evaluate(['get', 'bearer', 'Position.x']))).toBeGreaterThan(1);

    const all: harness.Sample[] = [];
    for (const [name, vantages] of Object.entries(VANTAGES)) {
      const samples = await page.evaluate((from) => from.flatMap(window.harness.sample), vantages);
      expect(samples.filter(isLit).length, name).toBeGreaterThan(50);
      expect.soft(shareOf(`${quality}, ${name}`, samples), name).toBeGreaterThanOrEqual(0.95);
      all.push(...samples);
    }
    expect.soft(shareOf(`${quality}, all`, all)).toBeGreaterThanOrEqual(0.95);
    expect.soft(shareOf(`${quality}, lit`, all.filter(isLit))).toBeGreaterThanOrEqual(0.95);

    // The player looks at the torch, away from it, and straight down.
    const gazes = [
      [-20, 25],
      [160, 0],
      [90, -89],
    ];
    readings.push(
      ...(await page.evaluate((all) => all.flatMap(([yaw, pitch]) => window.harness.look(yaw, pitch)), gazes)),
    );
  }
  await page.evaluate((effects) => window.harness.play(90, effects), SMOKE);
  for (const [name, vantages] of Object.entries(SMOKY_VANTAGES)) {
    const samples = await page.evaluate((from) => from.flatMap(window.harness.sample), vantages);
    expect(samples.filter(isLit).length, name).toBeGreaterThan(50);
    expect.soft(shareOf(name, samples), name).toBeGreaterThanOrEqual(0.95);
  }
  expect(await page.evaluate(() => window.harness.evaluate(['light', '$player']))).toBeLessThan(0.6);
  expect(readings).toHaveLength(12);
  expect([...new Set(readings)]).toEqual([expect.closeTo(0.67, 1)]);
});
