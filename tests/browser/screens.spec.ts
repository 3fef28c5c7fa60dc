import { expect } from '@playwright/test';
import { CELL, Player, test } from './player.ts';

const start = { is: 'PlayerStart', at: [0, 0, 2] };

test('a pause stops time and lets go of the keys, whatever causes it', async ({ page, player }) => {
  await player.play({ rooms: { hall: { min: [-2, 0, -60], max: [2, 3, 3] } }, entities: { start } });
  const interruptions = [
    () => page.keyboard.press('Escape'),
    () => page.evaluate(() => document.exitPointerLock()),
    () => page.evaluate(() => dispatchEvent(new Event('blur'))),
    () =>
      page.evaluate(() => {
        Object.defineProperty(document, 'hidden', { value: true, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
        delete document.hidden;
      }),
  ];
  for (const interrupt of interruptions) {
    await page.waitForFunction(() => document.pointerLockElement !== null);
    await expect(page.locator('.crosshair')).toHaveClass('crosshair');
    await page.keyboard.down('KeyW');
    await player.until(['<', ['get', '$player', 'Gait.z'], -2]);
    await interrupt();
    await expect(page.getByRole('heading', { name: 'Paused' })).toBeVisible();
    await page.keyboard.up('KeyW');
    const pausedAt = await player.evaluate(['time']);
    await player.frames(5);
    expect(await player.evaluate(['time'])).toBe(pausedAt);
    expect(await page.evaluate(() => document.pointerLockElement)).toBeNull();

    await page.keyboard.press('Enter');
    await player.ticks(30);
    expect(await player.evaluate(['get', '$player', 'Gait.z'])).toBeCloseTo(0);
  }
});

test('a win and a loss have their screens, and the game can be played again', async ({ page, player }) => {
  await player.play({
    name: '<b>The Cell</b>',
    rooms: CELL,
    entities: {
      start,
      prize: {
        is: 'Goblet',
        at: [0, 1.56, 1],
        receptrons: [{ stimulus: 'Use', effects: [{ do: 'end', outcome: 'won' }] }],
      },
      pit: {
        is: 'VolumeTrigger',
        at: [1.4, 1, 2],
        links: { Controls: ['pit'] },
        receptrons: [{ stimulus: 'TurnOn', effects: [{ do: 'damage', target: '$player', amount: 100 }] }],
      },
    },
  });
  await expect(page.locator('.prompt')).toHaveText('F goblet');
  await expect(page.locator('.crosshair')).toHaveClass('crosshair has-focus');
  await page.keyboard.press('KeyF');
  const won = page.getByRole('region', { name: 'Won' });
  await expect(won).toContainText('<b>The Cell</b>');
  await expect(won.getByRole('definition').first()).toHaveText('60 of 60');

  await page.keyboard.press('Enter');
  await expect(page.locator('.prompt')).toHaveText('F goblet');
  expect(await player.evaluate(['outcome'])).toBe('playing');
  await page.keyboard.down('KeyD');
  const lost = page.getByRole('region', { name: 'Lost' });
  await expect(lost.getByRole('definition').first()).toHaveText('0 of 60');
  await page.keyboard.press('ArrowUp');
  await expect(lost.getByRole('button', { name: 'Back to the title' })).toBeFocused();
});

test('a broken level shows its file, line, column, cause and excerpt, as text', async ({ page, player }) => {
  await player.open('{\n  "format": 1,\n  "entities": { "<img src=x>": { "is": "Troch" } }\n}');
  const alert = page.getByRole('alert');
  await expect(alert).toContainText('levels/trial.json:3:40: error');
  await expect(alert.locator('p')).toContainText('There is no type "Troch".');
  await expect(alert.locator('pre')).toHaveText('"entities": { "<img src=x>": { "is": "Troch" } }');
  await expect(alert.locator('mark')).toHaveText('"Troch"');
  await expect(page.locator('img')).toHaveCount(0);
});

test('a missing level says so', async ({ page }) => {
  await page.goto('/?level=nowhere');
  await expect(page.getByRole('alert')).toContainText('Cannot read levels/nowhere.json: there is no such file.');
});

test('a browser without WebGL2 is told so', async ({ page, player }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await player.open({ rooms: CELL, entities: { start } });
  await expect(page.getByRole('alert')).toContainText('WebGL2, which this browser does not offer');
});

test('an error in play stops the game and is shown, with a recording of the way there', async ({ page }) => {
  const body = JSON.stringify({ format: 1, rooms: CELL });
  await page.route('**/levels/empty.json', (route) => route.fulfill({ contentType: 'application/json', body }));
  await page.goto('/?level=empty');
  await page.getByRole('button', { name: 'Click to begin' }).click();
  await page.waitForFunction(() => window.lampblack.evaluate(['>', ['time'], 0.1]));
  await page.evaluate(() => {
    WebGL2RenderingContext.prototype.clear = () => {
      throw new Error('The lamp oil ran out.');
    };
  });
  await expect(page.getByRole('alert')).toContainText('The lamp oil ran out.');
  await page.waitForFunction(() => document.pointerLockElement === null);
  const { about, run } = await new Player(page).exportRecording();
  expect(run).toContain(/hash=\w{16}$/.exec(about)[0]);
});
