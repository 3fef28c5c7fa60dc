import { chromium } from '@playwright/test';
import { launchOptions } from '../../browser/chromium.ts';
import { openHarness } from '../../browser/harness.ts';
import type * as harness from './lights-page.ts';

declare const window: { harness: typeof harness };

const ROUNDS = 7;
const [ACROSS, ALONG] = [6, 10];
/** Metres from one pier to the next. */
const BAY = 6;

const bays = Array.from({ length: ACROSS * ALONG }, (_, at) => [
  BAY * ((at % ACROSS) + 0.5),
  BAY * (Math.floor(at / ACROSS) + 0.5),
]);

/** One hall, so that no wall hides a lamp. Each pier has a torch, and shades it. */
const LEVEL = {
  rooms: { hall: { min: [0, 0, 0], max: [BAY * ACROSS, 4.5, BAY * ALONG + 3], style: 'hall' } },
  solids: Object.fromEntries(
    bays.map(([x, z], at) => [
      `pier${at}`,
      { min: [x - 0.3, 0, z - 0.3], max: [x + 0.3, 4.5, z + 0.3], material: 'dressedStone' },
    ]),
  ),
  entities: Object.fromEntries(
    bays.map(([x, z], at) => [`torch${at}`, { is: 'Torch', at: [x, 2.2, z + 0.6], yaw: 180 }]),
  ),
};
const VANTAGE = { eye: { x: (BAY * ACROSS) / 2, y: 1.65, z: BAY * ALONG + 2 }, yaw: 10, pitch: -5 };

/** Milliseconds a frame, for each round: 60 shadowed lamps of ours, and 60 stock lights with no shadows. */
export async function lights(): Promise<{ ours: number; baseline: number }[]> {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ baseURL: 'http://127.0.0.1/' });
    await openHarness(page, 'tests/bench/browser/lights-page.ts', LEVEL);
    await page.evaluate(([vantage, lamps]) => window.harness.start(vantage, lamps), [VANTAGE, bays.length] as const);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await page.evaluate(() => window.harness.round()));
    return rounds;
  } finally {
    await browser.close();
  }
}
