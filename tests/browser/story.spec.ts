import { expect } from '@playwright/test';
import { CELL, test } from './player.ts';

const MARKUP = '<img src=x> owes';
const debt = (to: number) => [{ do: 'set', var: 'debt', to }];
const ask = (text: string, to: number) => ({
  do: 'ask',
  text,
  options: [{ text: 'No.' }, { text: 'Yes.', effects: debt(to) }],
});

test("a level's own HUD element, objectives and questions, from the briefing to a loss", async ({ page, player }) => {
  await player.open({
    rooms: CELL,
    vars: { debt: 0 },
    entities: { start: { is: 'PlayerStart', at: [0, 0, 2] } },
    hud: { gem: null, debt: { kind: 'bar', label: MARKUP, value: ['var', 'debt'], max: 9 } },
    events: { offer: { when: [{ trigger: 'start' }], effects: [ask('Borrow?', 3), ask('Borrow more?', 9)] } },
    objectives: {
      borrow: { text: 'Borrow.', done: ['>', ['var', 'debt'], 0] },
      leave: { text: 'Leave.', done: false },
      thrift: { text: 'Owe little.', failed: ['>', ['var', 'debt'], 5], difficulty: ['hard'] },
    },
  });
  const objectives = page.getByRole('list', { name: 'Objectives' }).getByRole('listitem');
  await expect(objectives).toHaveText(['Borrow.', 'Leave.']);
  await player.choose('Difficulty');
  await expect(objectives).toHaveText(['Borrow.', 'Leave.', 'Owe little.']);
  await player.choose('Click to begin');

  await expect(page.getByRole('dialog', { name: 'Borrow?' })).toBeVisible();
  const asked = await player.evaluate(['tick']);
  await page.keyboard.press('KeyF');
  await player.frames(3);
  expect(await player.evaluate(['tick'])).toBe(asked);
  await page.keyboard.press('Digit2');
  await expect(page.getByRole('log', { name: 'News' })).toHaveText('Done Borrow.');
  await expect(page.getByRole('meter', { name: MARKUP })).toHaveAttribute('aria-valuenow', '3');
  await expect(page.getByRole('meter', { name: 'Light' }).or(page.locator('img'))).toHaveCount(0);

  await page.keyboard.down('Tab');
  await expect(objectives).toHaveText(['Borrow. done', 'Leave.', 'Owe little.']);
  await page.keyboard.up('Tab');
  await expect(objectives).toHaveCount(0);

  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Lost' })).toContainText('Failed: Owe little.');
  await expect(objectives).toHaveText(['Borrow. done', 'Leave.', 'Owe little. failed']);
});
