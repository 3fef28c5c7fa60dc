import { expect } from '@playwright/test';
import { CELL, test } from './player.ts';

const start = { is: 'PlayerStart', at: [0, 0, 2] };
const pit = {
  is: 'VolumeTrigger',
  at: [1.4, 1, 2],
  links: { Controls: ['pit'] },
  receptrons: [{ stimulus: 'TurnOn', effects: [{ do: 'damage', target: '$player', amount: 100 }] }],
};

test('holding R undoes a theft, a turn and a crouch, and the recording of it all replays', async ({ page, player }) => {
  await player.play({ rooms: CELL, entities: { start, prize: { is: 'Goblet', at: [0, 1.56, 1] } } });
  await expect(page.locator('.prompt')).toHaveText('F goblet');
  await page.keyboard.press('KeyF');
  await expect(page.locator('.loot')).toContainText('60');
  await page.keyboard.press('KeyC');
  await player.lookAt([1, 1.6, 0]);

  await page.keyboard.down('KeyR');
  await expect(page.getByRole('meter', { name: 'Rewind' })).toContainText('No further');
  await expect(page.locator('.loot')).toHaveCount(0);
  await page.keyboard.up('KeyR');
  await expect(page.getByRole('meter', { name: 'Rewind' })).toBeHidden();
  await player.ticks(20);
  await expect(page.locator('.prompt')).toHaveText('F goblet');
  expect(await player.evaluate(['get', '$player', 'Head.yaw'])).toBeCloseTo(0);
  expect(await player.evaluate(['get', '$player', 'Gait.crouched'])).toBe(false);

  await page.keyboard.down('KeyA');
  await player.ticks(20);
  await page.keyboard.up('KeyA');
  await page.keyboard.press('Escape');
  expect(await player.evaluate(['get', '$player', 'Position.x'])).toBeLessThan(-0.3);
  const { about, run } = await player.exportRecording();
  expect(run).toContain(/hash=\w{16}$/.exec(about)[0]);
});

test('death offers a rewind, by the menu or the key, that ends with the player alive', async ({ page, player }) => {
  await player.open({ rooms: CELL, entities: { start, pit } });
  await player.choose('Difficulty: normal');
  await expect(page.getByRole('button', { name: 'Difficulty: hard rewind up to 8 s' })).toBeFocused();
  await player.choose('Click to begin');
  for (const rewind of [() => player.choose('Rewind'), () => page.keyboard.press('KeyR')]) {
    await page.keyboard.down('KeyD');
    await expect(page.getByRole('region', { name: 'Lost' })).toBeVisible();
    await page.keyboard.up('KeyD');
    await page.keyboard.press('F5');
    await expect(page.getByRole('status')).toContainText('This game is over.');
    await rewind();
    await player.until(['==', ['outcome'], 'playing']);
    await expect(page.getByRole('meter', { name: 'Rewind' })).toBeHidden();
    await player.ticks(30);
    expect(await player.evaluate(['outcome'])).toBe('playing');
    expect(await player.evaluate(['get', '$player', 'Gait.x'])).toBe(0);
    await expect(page.locator('.wound')).toHaveCount(0);
  }
  await page.keyboard.press('Escape');
  await player.choose('Start again');
  await player.choose('Start again without saving');
  expect(await player.evaluate(['difficulty'])).toBe('hard');
});
