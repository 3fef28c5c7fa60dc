import { expect } from '@playwright/test';
import { TIMEOUT, type Tab } from './tab.ts';

/** Waits until a function in the page gives a truthy value. */
export async function until<Argument>(tab: Tab, test: (argument: Argument) => unknown, argument?: Argument) {
  await expect.poll(() => tab.evaluate(test, argument), { timeout: TIMEOUT, intervals: [250] }).toBeTruthy();
}

/** Waits for text on the page, and fails at once if the game does. */
export async function untilText(tab: Tab, text: string): Promise<void> {
  const read = (wanted: string) =>
    (document.body.textContent.includes(wanted) || document.body.textContent.includes('cannot go on')) &&
    document.body.textContent;
  await until(tab, read, text);
  expect(await tab.evaluate(read, text)).toContain(text);
}

/** Clicks the button whose text starts with this, once there is one. */
export async function choose(tab: Tab, name: string): Promise<void> {
  await untilText(tab, name);
  const [x, y] = await tab.evaluate((wanted) => {
    const button = [...document.querySelectorAll('button')].find((each) => each.textContent.startsWith(wanted));
    button.scrollIntoView({ block: 'nearest' });
    const { left, top, width, height } = button.getBoundingClientRect();
    return [left + width / 2, top + height / 2].map(Math.round);
  }, name);
  await tab.click(x, y);
}

export async function press(tab: Tab, key: string): Promise<void> {
  await tab.keyDown(key);
  await tab.keyUp(key);
}
