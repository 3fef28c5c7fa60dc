import { expect } from '@playwright/test';
import { CELL, test } from './player.ts';

test('the overlay is fetched when asked for, draws the wiring, and inspects', async ({ page, player }) => {
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));
  await player.play({
    rooms: CELL,
    entities: {
      start: { is: 'PlayerStart', at: [0, 0, 2] },
      lever: { is: 'Lever', at: [0, 1.66, 0.5], links: { Controls: ['lock'] } },
      lock: { is: 'And', at: [-1, 2, -2], links: { Controls: ['lamp'] } },
      lamp: { is: 'Torch', at: [1.5, 2, -3.7], without: ['Burning'] },
    },
  });
  await page.keyboard.press('KeyF');
  await player.until(['is', 'lamp', 'Burning']);
  expect(scripts.filter((url) => url.includes('overlay'))).toEqual([]);

  await page.keyboard.press('Backquote');
  const inspector = page.getByRole('region', { name: 'Inspector' });
  await expect(inspector.getByRole('heading')).toHaveText('lever');
  await expect(inspector.getByRole('row', { name: /^Label/ })).toHaveText(/text\s“lever”Lever$/);
  await expect(inspector.getByRole('row', { name: /^Switch/ })).toHaveText(/on\strueown$/);
  // The lever was pulled before the overlay opened.
  await expect(inspector.getByRole('row', { name: /^Use 1/ })).toContainText('from $player by hand');

  await player.lookAt(await player.position('lock'));
  await expect(inspector.getByRole('heading')).toHaveText('lock');
  await expect(inspector).toContainText('And › Gate › Object');

  const inked = (): Promise<number> =>
    page.locator('.overlay canvas').evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((value, index) => index % 4 === 3 && value > 0).length;
    });
  const wires = page.getByRole('switch', { name: 'Controls' });
  await expect(wires).toHaveText('Controls2');
  const all = await inked();
  for (const row of await page.getByRole('switch').all()) {
    if (await row.isChecked()) await page.keyboard.press('Enter');
    await page.keyboard.press('ArrowDown');
  }
  await expect(wires).not.toBeChecked();
  await player.frames(2);
  expect(await inked()).toBeLessThan(all / 4);

  await page.keyboard.press('Backquote');
  await expect(page.locator('#tools')).toBeEmpty();
});
