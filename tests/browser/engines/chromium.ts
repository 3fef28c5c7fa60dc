import { chromium } from '@playwright/test';
import { launchOptions } from '../chromium.ts';
import { TIMEOUT, VIEWPORT, type Tab } from './tab.ts';

export async function launchChromium(args: readonly string[]): Promise<Tab> {
  const browser = await chromium.launch({ ...launchOptions, args: [...args] });
  const page = await browser.newPage({ viewport: VIEWPORT });
  return {
    goto: (url) => page.goto(url, { timeout: TIMEOUT }),
    evaluate: (script, argument) => page.evaluate(script, argument),
    moveMouse: (x, y) => page.mouse.move(x, y),
    click: (x, y) => page.mouse.click(x, y),
    keyDown: (key) => page.keyboard.down(key),
    keyUp: (key) => page.keyboard.up(key),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}
