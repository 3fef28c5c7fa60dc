import { expect } from '@playwright/test';
import { test } from './player.ts';

test.use({ viewport: { width: 640, height: 360 } });

test('the map has a page for each storey that the player knows, and so has the debrief', async ({ page, player }) => {
  await player.play({
    rooms: {
      cellar: { min: [-3, -4, -3], max: [3, -1, 3], name: '<b>Cellar' },
      loft: { min: [-3, 0, -3], max: [3, 3, 3], name: 'Loft' },
      shaft: { min: [-1, -1, -1], max: [1, 0, 1] },
      strongroom: { min: [4, 0, -3], max: [9, 3, 3], name: 'Strongroom' },
    },
    entities: { start: { is: 'PlayerStart', at: [0, 0.5, 0] }, prize: { is: 'Goblet', at: [0, -2.42, -1] } },
    events: { done: { when: [{ trigger: 'taken' }], effects: [{ do: 'end', outcome: 'won' }] } },
  });
  await player.until(['<', ['get', '$player', 'Position.y'], -3.9]);
  const map = page.getByRole('figure', { name: 'Map' });
  await page.keyboard.down('Tab');
  await expect(map.locator('.names')).toHaveText('<b>Cellar');
  await page.keyboard.press('ArrowUp');
  await expect(map.locator('.names')).toHaveText('Loft');
  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, button) => ({ pressed: button === 13, value: 0 }));
    navigator.getGamepads = () => [{ mapping: 'standard', axes: [], buttons }];
  });
  await expect(map.locator('.names'), 'down on the D-pad').toHaveText('<b>Cellar');
  await page.keyboard.up('Tab');
  await expect(map).toHaveCount(0);

  await expect(page.locator('.prompt')).toContainText('goblet');
  await page.keyboard.press('KeyF');
  await expect(page.getByRole('region', { name: 'Won' })).toContainText('Ghost');
  await expect(map).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('ArrowRight');
  await expect(map.getByRole('heading')).toHaveText('Ground floor');
  await expect(page.getByRole('button', { name: 'Play again' })).toBeFocused();
  await expect(page.getByRole('button', { name: 'Back to the title' })).toBeInViewport({ ratio: 1 });
});
