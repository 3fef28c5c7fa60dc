import { expect } from '@playwright/test';
import { CELL, test } from './player.ts';

const LEVEL = {
  rooms: CELL,
  entities: {
    start: { is: 'PlayerStart', at: [0, 0, 2], links: { Contains: ['arrow'] } },
    arrow: { is: 'WaterArrow' },
    torch: { is: 'Torch', at: [0, 1.5, -3.7] },
    door: { is: 'Door', at: [1.2, 0, 1] },
    guard: { is: 'Guard', at: [-1.5, 0, -2.5] },
  },
};

test('the glass predicts a shot without firing it or compiling a shader, and the real shot matches', async ({
  page,
  player,
}) => {
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    prototype.linkProgram = new Proxy(Reflect.get(prototype, 'linkProgram'), {
      apply(link, context, args) {
        window.programsLinked = (window.programsLinked ?? 0) + 1;
        Reflect.apply(link, context, args);
      },
    });
  });
  await player.play(LEVEL);
  await player.ticks(2);
  const [programs, clear] = [await page.evaluate(() => window.programsLinked), await player.brightness()];
  expect(programs).toBeGreaterThan(0);
  const glass = page.getByRole('region', { name: 'Smoked glass' });
  await page.keyboard.down('KeyV');
  await expect(glass.getByRole('heading')).toHaveText('If you keep still…');
  await expect.poll(() => player.brightness()).toBeLessThan(clear * 0.8);

  await page.keyboard.press('Digit1');
  await expect(glass.getByRole('heading')).toHaveText('If you loose the water arrow…');
  await expect(glass.getByRole('listitem').filter({ hasText: /torch/i }).first()).toContainText(/\d\.\d s/);
  await player.frames(3);
  expect(
    await player.evaluate(['all', ['is', 'torch', 'Burning'], ['==', ['carried', '$player', 'WaterArrow'], 1]]),
  ).toBe(true);
  await page.keyboard.up('KeyV');
  await expect(glass).toBeHidden();
  expect(await page.evaluate(() => window.programsLinked)).toBe(programs);

  await page.mouse.down();
  await player.until(['==', ['get', '$player', 'Grip.windUp'], 1]);
  await page.mouse.up();
  await player.until(['not', ['is', 'torch', 'Burning']]);
});

test('a broken prediction worker is reported, and the game goes on', async ({ page, player }) => {
  await page.route('**/assets/prediction-worker-*.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'throw new Error("no sight");' }),
  );
  await player.play(LEVEL);
  await page.keyboard.down('KeyV');
  await expect(page.getByRole('region', { name: 'Smoked glass' })).toContainText(/clouded.*no sight/);
  await player.ticks(10);
});
