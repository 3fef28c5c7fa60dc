import { execFileSync } from 'node:child_process';
import { Builder, Key } from 'selenium-webdriver';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { openDisplay } from './display.ts';
import { TIMEOUT, VIEWPORT, type Tab } from './tab.ts';

const find = (command: string): string => execFileSync('sh', ['-c', command]).toString().trim();

/** WebDriver names `ArrowUp` as `Key.ARROW_UP`, and takes a printable key as it is. */
const keyOf = (key: string): string => (key.length > 1 ? Key[key.replace(/\B(?=[A-Z])/g, '_').toUpperCase()] : key);

/** Starts WebKitGTK's MiniBrowser, from Debian's `webkit2gtk-driver`. */
export async function launchWebKit(): Promise<Tab> {
  const binary = find('ls /usr/lib/*/webkit2gtk-4.1/MiniBrowser');
  const display = await openDisplay();
  const service = new DriverService.Builder(find('command -v WebKitWebDriver'))
    .setLoopback(true)
    .setEnvironment(display.env)
    .build();
  const stop = async (): Promise<void> => {
    await service.kill();
    display.close();
  };
  try {
    const driver = await new Builder()
      .usingServer(await service.start())
      .withCapabilities({
        browserName: 'MiniBrowser',
        timeouts: { script: TIMEOUT, pageLoad: TIMEOUT },
        'webkitgtk:browserOptions': { binary, args: ['--automation'] },
      })
      .build();
    const frame = await driver.executeScript('return [outerWidth - innerWidth, outerHeight - innerHeight]');
    await driver
      .manage()
      .window()
      .setRect({ width: VIEWPORT.width + frame[0], height: VIEWPORT.height + frame[1] });
    return {
      goto: (url) => driver.get(url),
      evaluate: (script, argument) => driver.executeScript(script, argument),
      moveMouse: (x, y) => driver.actions().move({ x, y, duration: 0 }).perform(),
      click: (x, y) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
      keyDown: (key) => driver.actions().keyDown(keyOf(key)).perform(),
      keyUp: (key) => driver.actions().keyUp(keyOf(key)).perform(),
      screenshot: async () => Buffer.from(await driver.takeScreenshot(), 'base64'),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
