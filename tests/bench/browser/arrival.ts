import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';

declare const window: { stages: [string, number][]; playable: boolean };

/** Notes when each line of the loading screen comes up, and when the first frame after it has been finished. */
const STOPWATCH = `{
  const stages = (window.stages = [['Scripts', 0]]);
  const watcher = new MutationObserver(() => {
    const words = document.querySelector('[aria-label=Loaded]')?.ariaValueText;
    if (words && words !== stages.at(-1)[0]) stages.push([words, performance.now()]);
    if (!window.lampblack) return;
    watcher.disconnect();
    stages.push(['The first frame', performance.now()]);
    requestAnimationFrame(() => setTimeout(() => {
      const gl = document.querySelector('#picture').getContext('webgl2');
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      stages.push(['', performance.now()]);
      window.playable = true;
    }));
  });
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
}`;

/** Opens a level of the built site, and prints how long each stage took. Gives the gzipped bytes of all that was fetched. */
export async function arrive(page: Page, level: string): Promise<number> {
  const fetched = new Set<string>();
  page.context().on('request', (request) => request.url().startsWith('http') && fetched.add(request.url()));
  await page.addInitScript(STOPWATCH);
  await page.goto(`/?level=${level}`);
  await page.waitForFunction(() => window.playable);
  const stages = await page.evaluate(() => window.stages);
  let bytes = 0;
  for (const url of fetched) bytes += gzipSync(await (await page.request.get(url)).body()).length;

  const line = (name: string, ms: number) => console.log(`  ${name.padEnd(24)}${(ms / 1000).toFixed(2).padStart(7)} s`);
  console.log(`\n${level}: ${(bytes / 1e6).toFixed(2)} MB in ${fetched.size} files`);
  stages.slice(1).forEach(([, ended], at) => line(stages[at][0], ended - stages[at][1]));
  line('In all', stages.at(-1)[1]);
  return bytes;
}
