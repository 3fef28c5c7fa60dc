import { expect, test, type Locator, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { openHarness } from './harness.ts';

const SMALLEST = { width: 640, height: 360 };
const LARGEST = { width: 1920, height: 1080 };
const WINDOWS = [
  { window: SMALLEST, textSizes: [100, 160] },
  { window: { width: 1024, height: 768 }, textSizes: [130] },
  { window: LARGEST, textSizes: [100, 160] },
];
/** A folder to put a picture of each screen in. */
const { SCREENSHOTS } = process.env;

let page: Page;
let names: string[];

test.beforeAll(async ({ browser }) => {
  page = await browser.newPage();
  await page.addInitScript(() => {
    window.pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons: Array(16).fill({ pressed: false, value: 0 }) };
    navigator.getGamepads = () => [window.pad];
  });
  const files = { 'mission.json': readFileSync('levels/counting-house.json') };
  await openHarness(page, 'tests/browser/layout-page.ts', {}, files);
  names = await page.evaluate(() => window.harness.start());
});

test.afterAll(() => page.close());

const show = (name: string, textSize = 160): Promise<void> =>
  page.evaluate((asked) => window.harness.show(...asked), [name, textSize]);

test('nothing on any screen is cut off, covered or out of reach', async () => {
  const errors: string[] = [];
  for (const { window, textSizes } of WINDOWS) {
    await page.setViewportSize(window);
    for (const textSize of textSizes) {
      const check = async (name: string): Promise<void> => {
        const title = `${window.width}-${textSize}-${name}`;
        for (const error of await page.evaluate(() => globalThis.harness.audit())) errors.push(`${title}: ${error}`);
        if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${title}.jpg` });
      };
      for (const name of names) {
        await show(name, textSize);
        if (name !== 'settings') await check(name);
        for (const tab of name === 'settings' ? await page.getByRole('tab').all() : []) {
          await tab.focus();
          await check(`settings-${await tab.textContent()}`);
        }
      }
    }
  }
  expect(errors).toEqual([]);
});

const scrollOf = (region: Locator): Promise<number> => region.evaluate(({ scrollTop }) => scrollTop);

async function expectToScroll(
  region: Locator,
  down: () => Promise<unknown>,
  up: () => Promise<unknown>,
): Promise<void> {
  await down();
  await expect.poll(() => scrollOf(region)).toBeGreaterThan(0);
  await expect(async () => {
    await up();
    expect(await scrollOf(region)).toBe(0);
  }).toPass({ intervals: [0] });
}

const key = (code: string) => () => page.keyboard.press(code);
const wheel = (pixels: number) => () => page.mouse.wheel(0, pixels);
/** Changes the pad for two frames. */
const pad = (changes: { button?: number; stick?: number }) => () =>
  page.evaluate(async ({ button, stick = 0 }) => {
    for (const value of [1, 1, 0]) {
      window.pad.axes[3] = stick * value;
      window.pad.buttons = window.pad.buttons.map((_, at) => ({ pressed: at === button && value > 0, value: 0 }));
      await new Promise(requestAnimationFrame);
    }
  }, changes);

test('under pointer lock, a letter, the objectives and a question scroll by the wheel, keys and the pad', async () => {
  await page.setViewportSize(SMALLEST);
  for (const [name, selector] of [
    ['letter', '.sheet p'],
    ['map', '.objectives .scroller'],
    ['question', '.question h3'],
  ]) {
    await show(name);
    await page.mouse.click(5, 5);
    await page.waitForFunction(() => document.pointerLockElement);
    const region = page.locator(selector);
    await expectToScroll(region, wheel(100), wheel(-100));
    await expectToScroll(region, key('ArrowDown'), key('ArrowUp'));
    await expectToScroll(region, key('PageDown'), key('PageUp'));
    await expectToScroll(region, pad({ button: 13 }), pad({ button: 12 }));
  }
  await show('map');
  await page.keyboard.press('ArrowLeft');
  await expect(page.locator('.automap h3')).not.toHaveText('Ground floor');
});

test('in a menu, what is too long scrolls by the wheel, keys and the pad', async () => {
  await page.setViewportSize(SMALLEST);
  for (const [name, selector] of [
    ['paused', '.objectives'],
    ['paused', '.briefing'],
    ['won', '.papers'],
    ['notebook', '.notebook'],
    ['problems', '[role=alert]'],
  ]) {
    await show(name);
    const region = page.locator(selector);
    await expectToScroll(region, key('PageDown'), key('PageUp'));
    await expectToScroll(region, pad({ stick: 1 }), pad({ stick: -1 }));
    await region.hover();
    await expectToScroll(region, wheel(100), wheel(-100));
  }
});
