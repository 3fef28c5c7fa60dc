import { expect, test } from '@playwright/test';
import { writeFile } from 'node:fs/promises';
import { withTab, type Engine } from './engines/engines.ts';
import { choose, press, until, untilText } from './engines/game.ts';
import { VIEWPORT, type Tab } from './engines/tab.ts';

const MAX_BLACK_SHARE = 0.01;
const MAX_RMSE = 0.06;

/** Red, green and blue bytes. */
type Picture = Buffer;

async function readPicture(tab: Tab, name: string): Promise<Picture> {
  const { width, height, bytes, png } = await tab.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const canvas = document.querySelector<HTMLCanvasElement>('#picture');
    const size = { width: canvas.width, height: canvas.height };
    const copy = Object.assign(document.createElement('canvas'), size).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const rgb = copy.getImageData(0, 0, size.width, size.height).data.filter((_, at) => at % 4 < 3);
    return { ...size, bytes: rgb.join(), png: canvas.toDataURL() };
  });
  await writeFile(test.info().outputPath(`${name}.png`), png.split(',')[1], 'base64');
  expect({ width, height }).toEqual(VIEWPORT);
  return Buffer.from(bytes.split(',').map(Number));
}

/**
 * Opens the first mission with the default settings, and reads the picture behind its briefing. No frame has been timed
 * by then, so the quality is fixed and the picture is the same on every run.
 */
async function firstView(tab: Tab, engine: Engine, baseURL: string): Promise<Picture> {
  await tab.goto(`${baseURL}/?level=chandlery`);
  await untilText(tab, 'Click to begin');
  return readPicture(tab, engine);
}

/** The same view as a fast GPU draws it. */
async function antialiasedView(tab: Tab, engine: Engine): Promise<Picture> {
  const changeFrom = async (value: string): Promise<void> => {
    const selector = `[aria-label="Antialiasing: ${value}"]`;
    await until(tab, (wanted) => document.querySelector(wanted) !== null, selector);
    await tab.evaluate((wanted) => document.querySelector<HTMLElement>(wanted).click(), selector);
  };
  await choose(tab, 'Settings');
  await changeFrom('auto');
  const picture = await readPicture(tab, `${engine}, antialiased`);
  await changeFrom('on');
  await changeFrom('off');
  await choose(tab, 'Back');
  return picture;
}

function blackShareOf(picture: Picture): number {
  let black = 0;
  for (let at = 0; at < picture.length; at += 3) if (picture.readUIntBE(at, 3) === 0) black++;
  return black / (picture.length / 3);
}

/** The root mean square difference, where black and white differ by 1. */
const rmseOf = (a: Picture, b: Picture): number =>
  Math.sqrt(a.reduce((sum, byte, at) => sum + (byte - b[at]) ** 2, 0) / a.length) / 255;

let reference: Picture | undefined;

for (const engine of ['llvmpipe', 'SwiftShader', 'Firefox', 'WebKit'] as const) {
  test(`${engine} draws the first view of the first mission, and plays on from it`, async ({ baseURL }) => {
    test.slow();
    if (engine !== 'llvmpipe') reference ??= await withTab('llvmpipe', (tab) => firstView(tab, 'llvmpipe', baseURL));
    await withTab(engine, async (tab) => {
      const picture = await firstView(tab, engine, baseURL);
      reference ??= picture;
      const antialiased = await antialiasedView(tab, engine);
      expect(antialiased.equals(picture)).toBe(false);
      for (const [name, each] of Object.entries({ plain: picture, antialiased })) {
        const [black, rmse] = [blackShareOf(each), rmseOf(each, reference)];
        console.log(`${engine}, ${name}: ${(100 * black).toFixed(2)}% is black, and the RMSE is ${rmse.toFixed(4)}`);
        expect(black, name).toBeLessThan(MAX_BLACK_SHARE);
        expect(rmse, name).toBeLessThan(MAX_RMSE);
      }

      // WebKit draws an SVG with no size as wide as its list.
      const boxes = await tab.evaluate(() =>
        [...document.querySelectorAll('.box')].map((box) => box.getBoundingClientRect().height),
      );
      expect(boxes.length).toBeGreaterThan(0);
      expect(Math.max(...boxes)).toBeLessThan(20);

      const start = await tab.evaluate(() => window.lampblack.evaluate(['get', '$player', 'Position.z']));
      await choose(tab, 'Click to begin');
      await until(tab, () => document.pointerLockElement !== null);
      // A permission prompt here would end the pointer lock, and so pause the game.
      await press(tab, 'F5');
      await untilText(tab, 'Quicksaved.');
      await tab.keyDown('w');
      await until(tab, (z) => Math.abs(window.lampblack.evaluate(['get', '$player', 'Position.z']) - z) > 0.5, start);
      await tab.keyUp('w');
      expect(await tab.evaluate(() => document.pointerLockElement !== null)).toBe(true);
    });
  });
}
