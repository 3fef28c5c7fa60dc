import { expect, type Page } from '@playwright/test';
import { CELL, test } from './player.ts';

const start = { is: 'PlayerStart', at: [0, 0, 2] };
const own = (field: string) => ['get', '$player', field];

async function type(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test('from the first start: brightness, settings by keyboard that last, and the next mission', async ({
  page,
  player,
}) => {
  const prize = {
    is: 'Goblet',
    at: [0, 1.56, 1],
    receptrons: [{ stimulus: 'Use', effects: [{ do: 'end', outcome: 'won' }] }],
  };
  const entities = { start, prize, lamp: { is: 'Torch', at: [1, 2, -3] } };
  const json = { format: 1, about: 'Take it with {use}, {he} said.', rooms: CELL, entities };
  await page.route('**/levels/*.json', (route) => route.fulfill({ json }));
  await page.addInitScript(() => {
    const stages = (window.stages = new Set());
    const note = () => stages.add(document.querySelector('[role=progressbar]')?.ariaValueNow ?? 'none');
    new MutationObserver(note).observe(document, { subtree: true, childList: true, attributes: true });
  });
  await player.openTitle();
  expect(await page.evaluate(() => [...window.stages].filter(Number).map(Number))).toEqual([4, 20, 30, 50, 75]);
  await expect(page.getByRole('button', { name: 'The Counting House' })).toBeVisible();
  await expect(page.locator('.briefing')).toHaveText('Take it with F, {he} said.');

  await player.choose('Difficulty');
  await type(page, 'ArrowDown', 'ArrowDown', 'Enter');
  await expect(page.getByRole('tab', { name: 'Picture' })).toBeFocused();
  const dim = await player.brightness();
  await type(page, 'ArrowDown', 'End', 'ArrowLeft');
  await expect(page.getByRole('slider', { name: 'Brightness' })).toHaveValue('240');
  await expect.poll(() => player.brightness()).toBeGreaterThan(1.3 * dim);
  await type(page, 'ArrowDown', 'ArrowDown', 'ArrowLeft');
  await expect(page.locator('#picture')).toHaveAttribute('width', '384');
  await page.getByRole('tab', { name: 'Controls' }).click();
  await type(page, 'ArrowDown', 'End', 'ArrowDown', 'Enter');
  await page.getByRole('tab', { name: 'Keys' }).click();
  await page.getByRole('button', { name: 'Use, key' }).click();
  await type(page, 'KeyE');
  await expect(page.getByText('E is taken from “Lean right”, which gets F.')).toBeVisible();
  await type(page, 'Escape');
  await expect(page.locator('.briefing')).toContainText('Take it with E');

  await player.choose('Begin');
  await expect(page.locator('.prompt')).toHaveText('E goblet');
  await type(page, 'KeyE');
  await player.choose('Next mission');
  await expect(page.getByRole('button', { name: 'Difficulty: hard' })).toBeVisible();
  expect(new URL(page.url()).searchParams.get('level')).toBe('counting-house');
  await expect(page.locator('#picture')).toHaveAttribute('width', '384');
  await page.mouse.click(320, 100);
  await page.waitForFunction(() => document.pointerLockElement !== null);
  await page.mouse.move(320, 110);
  await player.until(['>', own('Head.pitch'), 3.9]);
});

test('a pad plays, answers, and works the menus', async ({ page, player }) => {
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pads = [null, { mapping: 'standard', axes: [0.1, 0, 0, 0.1], buttons }];
    navigator.getGamepads = () => window.pads;
  });
  const PAD = 'A B X Y LB RB LT RT Back Start L3 R3 up down left right'.split(' ');
  const set = async (name: string, value: number) => {
    const button = { pressed: value > 0, value };
    await page.evaluate(([at, to]) => (window.pads[1].buttons[at] = to), [PAD.indexOf(name), button]);
  };
  // The button is down for only one frame, because a slow frame would make it repeat.
  const tap = async (...names: string[]) => {
    for (const name of names)
      await page.evaluate(async (at) => {
        for (const value of [1, 0]) {
          window.pads[1].buttons[at] = { pressed: value > 0, value };
          await new Promise(requestAnimationFrame);
        }
      }, PAD.indexOf(name));
  };
  const push = (...axes: number[]) => page.evaluate((to) => (window.pads[1].axes = to), axes);
  const options = [
    { text: 'No', effects: [] },
    { text: 'Yes', effects: [{ do: 'give', target: '$player', type: 'Sword' }] },
  ];
  const receptrons = [{ stimulus: 'Use', effects: [{ do: 'ask', text: 'A sword, for {attack}?', options }] }];
  await player.open({ rooms: CELL, entities: { start, prize: { is: 'Goblet', at: [0, 1.56, 1], receptrons } } });
  await expect(page.getByRole('button', { name: 'Click to begin' })).toBeFocused();
  await tap('up', 'up', 'A', 'down', 'right');
  await expect(page.getByRole('slider', { name: 'Brightness' })).toHaveValue('110');
  await tap('B', 'A');
  await expect(page.locator('.prompt')).toHaveText('X goblet');
  await player.ticks(10);
  expect([await player.evaluate(own('Head.pitch')), await player.evaluate(own('Position.x'))]).toEqual([0, 0]);
  await tap('X');
  await expect(page.getByRole('dialog')).toContainText('A sword, for RT?');
  await tap('up', 'A');
  await player.until(['>', ['carried', '$player', 'Sword'], 0]);
  await tap('right', 'B');
  await player.until(own('Gait.crouched'));
  for (const [name, test] of [
    ['RT', () => player.until(['>', own('Grip.windUp'), 0])],
    ['RB', () => player.until(['>', own('Lean.right'), 0.1])],
    ['LT', () => expect(page.getByRole('region', { name: 'Smoked glass' })).toBeVisible()],
    ['Back', () => expect(page.getByRole('figure', { name: 'Map' })).toBeVisible()],
    ['Y', () => expect(page.getByRole('meter', { name: 'Rewind' })).toBeVisible()],
  ] as const) {
    await set(name, 1);
    await test();
    await set(name, 0);
  }
  await push(0, -1, 0.6, 0);
  await player.until(['all', ['<', own('Head.yaw'), -5], ['<', own('Position.z'), 1.8]]);
  await push(0, 0, 0, 0);
  await tap('Start');
  await expect(page.getByRole('heading', { name: 'Paused' })).toBeVisible();
  await tap('Start');
  await player.ticks(2);
  await page.evaluate(() => (window.pads = []));
  await expect(page.getByRole('heading', { name: 'Paused' })).toBeVisible();
});

test.describe('with touch, and with storage and the pointer lock denied', () => {
  test.use({ hasTouch: true, isMobile: true });

  test('the player is warned, drags to look, survives a lost WebGL context, and keeps the overlay after dying', async ({
    page,
    player,
  }) => {
    await page.addInitScript(() => {
      const refusal = new DOMException('Denied.', 'SecurityError');
      Element.prototype.requestPointerLock = () => Promise.reject(refusal);
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw refusal;
        },
      });
    });
    const fall = { stimulus: 'TurnOn', effects: [{ do: 'damage', target: '$player', amount: 100 }] };
    const pit = { is: 'VolumeTrigger', at: [1.4, 1, 2], links: { Controls: ['pit'] }, receptrons: [fall] };
    await player.open({ rooms: CELL, entities: { start, pit, lamp: { is: 'Torch', at: [1, 2, -3] } } });
    await expect(page.getByRole('alert')).toContainText('cannot be played by touch');
    await type(page, 'Enter');
    await player.choose('Click to begin');
    await expect(page.locator('.notice')).toContainText('drag with the right button');
    await page.mouse.move(300, 200);
    await page.mouse.down({ button: 'right' });
    await page.mouse.move(350, 200);
    await page.mouse.up({ button: 'right' });
    await page.mouse.move(450, 200);
    await player.ticks(2);
    expect(await player.evaluate(own('Head.yaw'))).toBeCloseTo(-5);

    const lit = await player.brightness();
    const context = await page.evaluateHandle(() =>
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await context.evaluate((it) => it.loseContext());
    await expect(page.locator('.notice')).toContainText('taken the picture away');
    await type(page, 'Enter');
    await expect(page.getByRole('heading', { name: 'Paused' })).toBeVisible();
    await context.evaluate((it) => it.restoreContext());
    await expect(page.locator('.notice')).toContainText('The picture is back');
    await type(page, 'Enter');
    await player.ticks(5);
    expect(Math.abs((await player.brightness()) / lit - 1)).toBeLessThan(0.2);

    await type(page, 'Backquote');
    await expect(page.getByRole('region', { name: 'Legend' })).toBeVisible();
    await page.keyboard.down('KeyD');
    await expect(page.locator('.notice')).toContainText('The job has failed');
    await expect(page.getByRole('region', { name: 'Legend' })).toBeVisible();
    await type(page, 'Backquote');
    await expect(page.getByRole('region', { name: 'Lost' })).toBeVisible();
  });
});
