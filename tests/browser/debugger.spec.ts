import { expect, type Page } from '@playwright/test';
import { LIGHT_THE_ROPE, TRAP } from '../tools/trap.ts';
import { CELL, test, type Player } from './player.ts';

const HEALTH = ['get', 'dummy', 'Health.points'];

async function openPaused(page: Page, player: Player): Promise<void> {
  await player.play({ rooms: CELL, ...TRAP });
  await page.keyboard.press('Backquote');
  await expect(page.getByRole('timer')).toBeVisible();
  await player.ticks(10);
  await page.keyboard.press('KeyP');
}

/** Opens the console, and leaves the caret in it. */
async function run({ keyboard }: Page, effects: object): Promise<void> {
  await keyboard.press('Slash');
  await keyboard.insertText(JSON.stringify(effects));
  await keyboard.press('Enter');
}

const tickOf = async (player: Player): Promise<number> => Math.round((await player.evaluate(['time'])) * 60);

test('the console springs a trap, and the debugger tells why, what changed and what wrote it', async ({
  page,
  player,
}) => {
  await openPaused(page, player);
  const { keyboard } = page;
  await keyboard.press('KeyK');
  await keyboard.press('Slash');
  const line = page.getByRole('textbox', { name: 'Console' });
  const log = page.getByRole('log');
  for (const part of ['ge', 'dum', ', health.p']) {
    await keyboard.insertText(part);
    await keyboard.press('Tab');
  }
  await keyboard.press(']');
  await expect(line).toHaveValue('["get", "dummy", "Health.points"]');
  await keyboard.press('Enter');
  await expect(log.locator('samp')).toHaveText('100');
  await line.fill('{"do": "destory"}');
  await keyboard.press('Enter');
  await expect(log).toContainText('There is no effect "destory". Did you mean "destroy"?');
  await line.fill(JSON.stringify(LIGHT_THE_ROPE));
  await keyboard.press('Enter');
  await expect(log).toContainText('100 now 30');

  const panel = page.getByRole('tabpanel');
  await page.getByRole('tab', { name: 'Changes' }).click();
  await expect(panel.getByRole('row', { name: /^Health.points/ })).toContainText('100 → 30');
  await panel.getByRole('button', { name: 'Health.points' }).click();
  await panel.getByRole('button', { name: 'receptron bruise of Dummy, on Bash 140' }).click();
  await expect(panel).toContainText('Bash 140 from rope ← Fire 6 from the thief');
  await expect(panel).toContainText('Padded › soften amplified 140 → 70');

  await page.getByRole('tab', { name: 'Deliveries' }).click();
  await page.getByRole('combobox', { name: 'Filter by stimulus' }).selectOption('Blow');
  await expect(panel.getByRole('row')).toHaveText([/Bash 140rope → dummy/]);
});

test('time pauses, steps and scrubs, and the camera flies alone', async ({ page, player }) => {
  await openPaused(page, player);
  const { keyboard } = page;
  const paused = await tickOf(player);
  await player.frames(3);
  await keyboard.press('Period');
  expect(await tickOf(player)).toBe(paused + 1);

  await run(page, LIGHT_THE_ROPE);
  expect(await player.evaluate(HEALTH)).toBe(30);
  await page.getByRole('slider', { name: 'Moment' }).click();
  expect(Math.abs((await tickOf(player)) - paused / 2)).toBeLessThan(3);
  expect(await player.evaluate(HEALTH)).toBe(100);
  await keyboard.press('End');
  expect(await player.evaluate(HEALTH)).toBe(30);

  // The dummy is a little below the middle of the picture.
  await page.getByRole('button', { name: 'fold' }).click();
  await page.mouse.click(320, 245);
  await expect(page.getByRole('region', { name: 'Inspector' }).getByRole('heading')).toHaveText('dummy');

  await keyboard.press('KeyM');
  await expect(page.getByRole('region', { name: 'Debugger' })).toBeHidden();
  const [stood, brightness] = [await player.position('$player'), await player.brightness()];
  for (const key of ['KeyG', 'BracketLeft', 'KeyP']) await keyboard.press(key);
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText('1/2 speed');
  await keyboard.down('KeyS');
  await player.ticks(20);
  await keyboard.up('KeyS');
  expect(await player.position('$player')).toEqual(stood);
  expect(await player.brightness()).not.toBeCloseTo(brightness, 0);

  // Shutting the overlay ends a pause.
  await keyboard.press('KeyP');
  await keyboard.press('Backquote');
  await player.ticks(5);
});

test('a wound tints the picture and not the panels, and a hint keeps clear of them', async ({ page, player }) => {
  await openPaused(page, player);
  await run(page, [
    { do: 'damage', amount: 40 },
    { do: 'say', text: 'Far too wide. '.repeat(9) },
  ]);
  for (const key of ['Escape', 'KeyY', 'KeyM']) await page.keyboard.press(key);
  await expect(page.locator('.wound')).toBeVisible();
  // Hit testing finds only elements that accept pointer events.
  await page.addStyleTag({ content: '.panel { pointer-events: auto }' });
  const layers = await page.evaluate(() =>
    document.elementsFromPoint(20, 20).map(({ id, classList }) => id || classList[0]),
  );
  expect(layers.filter((name) => ['panel', 'wound', 'picture'].includes(name))).toEqual(['panel', 'wound', 'picture']);
  const [legend, hint, inspector] = await Promise.all(
    ['.legend', '.hints p', '.inspector'].map((part) => page.locator(part).boundingBox()),
  );
  const edges = [legend.x + legend.width, hint.x, hint.x + hint.width, inspector.x];
  expect(edges).toEqual(edges.toSorted((a, b) => a - b));
});
