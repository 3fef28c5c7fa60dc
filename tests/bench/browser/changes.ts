import type { Page } from '@playwright/test';
import { Player } from '../../browser/player.ts';
import type { Gauges, Reading } from './gauges.ts';

const LEVELS = ['chandlery', 'counting-house'];

/** Drops a level on the page, plays it, saves, and loads the save. */
async function change(page: Page, level: string): Promise<void> {
  const player = new Player(page);
  const browser = await page.context().newCDPSession(page);
  const before = await page.evaluateHandle(() => window.lampblack);
  const drag = {
    x: 50,
    y: 50,
    data: { items: [], files: [`${process.cwd()}/levels/${level}.json`], dragOperationsMask: 1 },
  };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, ...drag });
  await page.waitForFunction((old) => window.lampblack !== old, before);
  // A handle would keep the last game alive.
  await before.dispose();
  await page.getByRole('button', { name: 'Click to begin' }).click();
  await player.ticks(5);
  await page.keyboard.press('F5');
  await page.locator('#notice').getByText(/saved/i).waitFor();
  await player.ticks(5);
  await page.keyboard.press('F9');
  await page
    .locator('#notice')
    .getByText(/loaded/i)
    .waitFor();
  await player.ticks(5);
}

/** Goes from one mission to the other in one page, and reads the gauges each time it is back in the counting house. */
export async function changeLevels(page: Page, times: number, read: Gauges): Promise<Reading[]> {
  const readings = [];
  for (let done = 0; done < times; done += LEVELS.length) {
    for (const level of LEVELS) await change(page, level);
    readings.push(await read());
  }
  return readings;
}
