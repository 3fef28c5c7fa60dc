import { launchOptions } from '../chromium.ts';
import { launchChromium } from './chromium.ts';
import { launchFirefox } from './firefox.ts';
import type { Tab } from './tab.ts';
import { launchWebKit } from './webkit.ts';

const ENGINES = {
  llvmpipe: () => launchChromium(launchOptions.args),
  // With no GL flags and no GPU, Chromium draws with its own software renderer.
  SwiftShader: () => launchChromium([]),
  Firefox: launchFirefox,
  WebKit: launchWebKit,
};

export type Engine = keyof typeof ENGINES;

/** Opens a tab in a new browser, and closes the browser when the work is done or has failed. */
export async function withTab<Result>(engine: Engine, work: (tab: Tab) => Promise<Result>): Promise<Result> {
  const tab = await ENGINES[engine]();
  try {
    return await work(tab);
  } finally {
    await tab.close();
  }
}
