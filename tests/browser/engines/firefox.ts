import { execFileSync } from 'node:child_process';
import { launch, type KeyInput } from 'puppeteer-core';
import { openDisplay } from './display.ts';
import { TIMEOUT, VIEWPORT, type Tab } from './tab.ts';

/** Starts the system's Firefox, which Playwright cannot drive. With no GPU it has WebGL only on a display. */
export async function launchFirefox(): Promise<Tab> {
  const executablePath = execFileSync('sh', ['-c', 'command -v firefox-esr || command -v firefox']).toString().trim();
  const display = await openDisplay();
  try {
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      headless: false,
      env: display.env,
      defaultViewport: VIEWPORT,
      timeout: TIMEOUT,
      protocolTimeout: TIMEOUT,
    });
    const page = await browser.newPage();
    return {
      goto: (url) => page.goto(url, { timeout: TIMEOUT }),
      evaluate: (script, argument) => page.evaluate(script, argument),
      moveMouse: (x, y) => page.mouse.move(x, y),
      click: (x, y) => page.mouse.click(x, y),
      keyDown: (key) => page.keyboard.down(key as KeyInput),
      keyUp: (key) => page.keyboard.up(key as KeyInput),
      screenshot: async () => Buffer.from(await page.screenshot()),
      close: () => browser.close().finally(() => display.close()),
    };
  } catch (error) {
    display.close();
    throw error;
  }
}
