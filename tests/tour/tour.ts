// `npm run tour -- [LEVEL [ROOM…]]` writes a picture of every named place to test-results/tour/.
// It exits with 1 if a frame is over budget, or compiles a shader.
import { chromium } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { MAX_DRAW_CALLS } from '../../src/view/level/level-scene.ts';
import { MAX_REDRAWS } from '../../src/view/lighting/lighting.ts';
import { launchOptions } from '../browser/chromium.ts';
import { openHarness } from '../browser/harness.ts';
import type * as harness from './page.ts';

declare const window: { harness: typeof harness };

const [level, ...rooms] = process.argv.slice(2);
const browser = await chromium.launch(launchOptions);
try {
  for (const name of level ? [level] : ['chandlery', 'counting-house']) {
    const folder = `test-results/tour/${name}`;
    const page = await browser.newPage({ baseURL: 'http://127.0.0.1/', viewport: { width: 980, height: 560 } });
    await openHarness(page, 'tests/tour/page.ts', {});
    mkdirSync(folder, { recursive: true });
    const places = await page.evaluate((file) => window.harness.start(file), `levels/${name}.json`);
    console.log(`${'picture'.padEnd(56)}near black  draw calls  shadow redraws`);
    for (const id of places.filter((each) => rooms.length === 0 || rooms.includes(each))) {
      const { picture, dark, drawCalls, redraws, linked } = await page.evaluate(
        (room) => window.harness.visit(room),
        id,
      );
      writeFileSync(`${folder}/${id}.jpg`, Buffer.from(picture.split(',')[1], 'base64'));
      console.log(
        `${`${folder}/${id}.jpg`.padEnd(56)}${(100 * dark).toFixed(1).padStart(9)}%${String(drawCalls).padStart(12)}${String(redraws).padStart(16)}`,
      );
      const misses = [
        drawCalls > MAX_DRAW_CALLS && `takes over ${MAX_DRAW_CALLS} draw calls`,
        redraws > MAX_REDRAWS && `redraws over ${MAX_REDRAWS} shadows in a frame`,
        linked > 0 && 'compiles a shader in play',
      ].filter(Boolean);
      for (const miss of misses) console.error(`Over budget: ${id} ${miss}.`);
      if (misses.length > 0) process.exitCode = 1;
    }
    await page.close();
  }
} finally {
  await browser.close();
}
