import { test as base, expect, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { FIXED_QUALITY, storeSettings } from './quality.ts';

const DEGREES_PER_COUNT = 0.1;
/** The largest mouse move in one event, in counts. A real mouse sends a long move as many events. */
const LONGEST_MOVE = 150;

/** Plays the page as a person would, and watches it only through `window.lampblack.evaluate`. */
export class Player {
  private mouse = { x: 0, y: 0 };

  constructor(private readonly page: Page) {}

  evaluate<T = number>(expression: unknown): Promise<T> {
    return this.page.evaluate((asked) => window.lampblack.evaluate(asked), expression) as Promise<T>;
  }

  async until(expression: unknown): Promise<void> {
    await this.page.waitForFunction((asked) => window.lampblack.evaluate(asked), expression, { timeout: 60_000 });
  }

  async ticks(count: number): Promise<void> {
    await this.until(['>=', ['time'], (await this.evaluate(['time'])) + count / 60]);
  }

  /** Lets the browser draw, whether or not the game ticks. */
  async frames(count: number): Promise<void> {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async position(who: string): Promise<number[]> {
    return Promise.all(['x', 'y', 'z'].map((axis) => this.evaluate(['get', who, `Position.${axis}`])));
  }

  /** Serves a level, given as text or as a value, and opens it. */
  async open(level: string | object): Promise<void> {
    const body = typeof level === 'string' ? level : JSON.stringify({ format: 1, ...level });
    await this.page.route('**/levels/trial.json', (route) => route.fulfill({ contentType: 'application/json', body }));
    await this.page.goto('/?level=trial');
  }

  /** Opens the page with no query, and skips the brightness check. */
  async openTitle(): Promise<void> {
    await this.page.goto('/');
    await expect(this.page.getByRole('slider', { name: 'Brightness' })).toBeFocused();
    await this.page.keyboard.press('Enter');
  }

  async play(level: object): Promise<void> {
    await this.open(level);
    await this.choose('Click to begin');
  }

  async choose(name: string): Promise<void> {
    const button = this.page.getByRole('button', { name });
    await expect(button).toBeInViewport();
    const { x, y, width, height } = (await button.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    this.mouse = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    await this.page.mouse.click(this.mouse.x, this.mouse.y);
  }

  /** Records the mouse's position after something else has moved it. */
  followMouse([x, y]: number[]): void {
    this.mouse = { x, y };
  }

  /** Moves the mouse until the player faces the point. */
  async lookAt([x, y, z]: number[]): Promise<void> {
    const [px, py, pz] = await this.position('$player');
    const eyes = await this.evaluate(['-', ['get', '$player', 'Shape.height'], ['get', '$player', 'Walker.eyes']]);
    const yaw = (Math.atan2(px - x, pz - z) * 180) / Math.PI;
    const pitch = (Math.atan2(y - py - eyes, Math.hypot(x - px, z - pz)) * 180) / Math.PI;
    const counts = (degrees: number): number =>
      Math.max(-LONGEST_MOVE, Math.min(LONGEST_MOVE, Math.round(degrees / DEGREES_PER_COUNT)));
    for (let move = 0; move < 20; move++) {
      const right = counts((((await this.evaluate(['get', '$player', 'Head.yaw'])) - yaw + 540) % 360) - 180);
      const down = counts((await this.evaluate(['get', '$player', 'Head.pitch'])) - pitch);
      if (Math.hypot(right, down) < 3) return;
      this.mouse = { x: this.mouse.x + right, y: this.mouse.y + down };
      await this.page.mouse.move(this.mouse.x, this.mouse.y);
      await this.ticks(2);
    }
    throw new Error('The mouse did not turn the view.');
  }

  /** Exports a recording from the screen that offers it, and gives its `about` and what `lampblack run` prints. */
  async exportRecording(): Promise<{ about: string; run: string }> {
    const download = this.page.waitForEvent('download');
    await this.choose('Export a recording');
    const file = base.info().outputPath('recording.json');
    await (await download).saveAs(file);
    const run = execFileSync('npm', ['run', '-s', 'lampblack', '--', 'run', file]).toString();
    return { about: JSON.parse(await readFile(file, 'utf8')).about, run };
  }

  async gem(): Promise<number> {
    return Number(await this.page.getByRole('meter', { name: 'Light' }).getAttribute('data-light'));
  }

  /** The mean of the middle of the picture, from 0 to 255. */
  brightness(): Promise<number> {
    return this.page.locator('#picture').evaluate((picture: HTMLCanvasElement) => {
      const [width, height] = [picture.width >> 1, picture.height >> 1];
      const copy = new OffscreenCanvas(width, height).getContext('2d');
      copy.drawImage(picture, -width / 2, -height / 2);
      const { data } = copy.getImageData(0, 0, width, height);
      return data.reduce((sum, value, index) => (index % 4 === 3 ? sum : sum + value), 0) / (3 * width * height);
    });
  }
}

/** Any error on the console fails the test that caused it. */
export const test = base.extend<{ player: Player; sound: boolean; fixedQuality: boolean }>({
  sound: [false, { option: true }],
  fixedQuality: [true, { option: true }],
  player: async ({ page, sound, fixedQuality }, use) => {
    // Making every sound takes a core for seconds, so only the tests that ask for it do.
    if (!sound)
      await page.context().route('**/assets/worker-*.js', (route) => route.fulfill({ contentType: 'text/javascript' }));
    if (fixedQuality) await page.context().addInitScript(storeSettings, FIXED_QUALITY);
    const errors: string[] = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(String(error)));
    await use(new Player(page));
    expect(errors).toEqual([]);
  },
});

export const CELL = { cell: { min: [-3, 0, -4], max: [3, 3, 3] } };
