// `npm run budgets -- [MINUTES [CHANGES]]` measures the page, and exits with 1 if it is over a budget. 0 skips a part.
import { chromium, type Page } from '@playwright/test';
import { build, preview } from 'vite';
import { launchOptions } from '../../browser/chromium.ts';
import { openHarness } from '../../browser/harness.ts';
import { arrive } from './arrival.ts';
import { changeLevels } from './changes.ts';
import { fitGauges, risen, type Gauges } from './gauges.ts';
import type * as harness from './long-play-page.ts';

declare const window: { harness: typeof harness };

const MAX_BYTES = 3e6;
const READINGS = 10;

const [minutes = 60, changes = 20] = process.argv.slice(2).map(Number);
if (!(minutes >= 0 && changes >= 0)) throw new Error('MINUTES and CHANGES must be numbers, 0 or more.');

await build({ logLevel: 'error' });
const server = await preview({ preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 4183) } });
const args = [...launchOptions.args, '--autoplay-policy=no-user-gesture-required'];
const browser = await chromium.launch({ ...launchOptions, args });
const misses: string[] = [];

/** Each part has a page of its own, with nothing cached. */
async function inNewPage(measure: (page: Page, read: Gauges) => Promise<void>): Promise<void> {
  const page = await browser.newPage({ baseURL: server.resolvedUrls.local[0], viewport: { width: 640, height: 360 } });
  page.setDefaultTimeout(180_000);
  page.on('pageerror', (error) => misses.push(String(error)));
  await measure(page, await fitGauges(page));
  await page.close();
}

try {
  await inNewPage(async (page) => {
    if ((await arrive(page, 'chandlery')) > MAX_BYTES) misses.push(`The chandlery needs over ${MAX_BYTES / 1e6} MB.`);
  });
  await inNewPage(async (page, read) => {
    await arrive(page, 'counting-house');
    if (changes > 0)
      misses.push(...risen(`${changes} level changes and loads`, await changeLevels(page, changes, read)));
  });
  if (minutes > 0)
    await inNewPage(async (page, read) => {
      await openHarness(page, 'tests/bench/browser/long-play-page.ts', {});
      await page.evaluate(() => window.harness.start());
      const readings = [];
      while (readings.length < READINGS) {
        await page.evaluate((seconds) => window.harness.play(seconds), (60 * minutes) / READINGS);
        // The history grows by design, up to its cap.
        readings.push(await read(await page.evaluate(() => window.harness.historyBytes())));
      }
      misses.push(...risen(`${minutes} minutes of play, less the history`, readings));
    });
} finally {
  await browser.close();
  await server.close();
}
for (const miss of misses) console.error(`Over budget: ${miss}`);
if (misses.length > 0) process.exitCode = 1;
