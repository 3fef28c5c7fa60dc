import type { Page } from '@playwright/test';
import { gzipSync } from 'node:zlib';

declare const window: { playable: boolean };

/** A page script that reports when each line of the loading screen appears, and when the first frame has finished. */
const STOPWATCH = `{
  let shown;
  const watcher = new MutationObserver(() => {
    const words = document.querySelector('[aria-label=Loaded]')?.ariaValueText;
    if (words && words !== shown) begin((shown = words), performance.now());
    if (!window.lampblack) return;
    watcher.disconnect();
    begin('The first frame', performance.now());
    requestAnimationFrame(() => setTimeout(async () => {
      const gl = document.querySelector('#picture').getContext('webgl2');
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      await begin('Play', performance.now());
      window.playable = true;
    }));
  });
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
}`;

/** When a stage began, in seconds: by the clock, and by the processor time of the whole browser. */
interface Stage {
  readonly name: string;
  readonly clock: number;
  readonly work: number;
}

function print(name: string, from: Stage, to: Stage): void {
  const seconds = [to.clock - from.clock, to.work - from.work].map((each) => `${each.toFixed(1).padStart(7)} s`);
  console.log(`  ${name.padEnd(22)}${seconds.join('')}`);
}

/** Opens a level of the built site, and prints how long each stage took. Gives the gzipped bytes of all that was fetched. */
export async function arrive(page: Page, level: string): Promise<number> {
  const fetched = new Set<string>();
  page.context().on('request', (request) => request.url().startsWith('http') && fetched.add(request.url()));
  const browser = await page.context().browser().newBrowserCDPSession();
  const stages: Stage[] = [];
  const begin = async (name: string, milliseconds: number) => {
    const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
    stages.push({ name, clock: milliseconds / 1000, work: processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0) });
  };
  await page.exposeFunction('begin', begin);
  await begin('Scripts', 0);
  await page.addInitScript(STOPWATCH);
  await page.goto(`/?level=${level}`);
  await page.waitForFunction(() => window.playable);
  let bytes = 0;
  for (const url of fetched) bytes += gzipSync(await (await page.request.get(url)).body()).length;

  console.log(`\n${level}: ${(bytes / 1e6).toFixed(2)} MB in ${fetched.size} files\n${'clock      CPU'.padStart(42)}`);
  stages.slice(1).forEach((next, at) => print(stages[at].name, stages[at], next));
  print('In all', stages[0], stages.at(-1));
  return bytes;
}
