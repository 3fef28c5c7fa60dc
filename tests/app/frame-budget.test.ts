import { describe, expect, it } from 'vitest';
import { DynamicResolution } from '../../src/app/loop/dynamic-resolution.ts';
import { FrameLimiter } from '../../src/app/loop/frame-limiter.ts';
import { qualityLevels, type QualityLevel } from '../../src/app/loop/quality-levels.ts';

const AUTO = { autoResolution: true, antialiasing: 'auto' } as const;
const BEST = { scale: 1, antialiasing: true };

interface Machine {
  /** The display's rate, or the browser's cap. */
  readonly hertz?: number;
  /** The player's cap. */
  readonly cap?: number;
  /** Milliseconds to draw the full resolution with no antialiasing, and milliseconds that no quality changes. */
  readonly gpu: number;
  readonly cpu?: number;
}

/** Plays so many seconds, and gives the level and the time of each frame. Frames end on the display's refreshes. */
function play(seconds: number, { hertz = 60, cap, gpu, cpu = 0 }: Machine, known?: DynamicResolution) {
  const period = cap ? 1000 / cap : 0;
  const controller = known ?? new DynamicResolution(qualityLevels(AUTO), period);
  const limiter = new FrameLimiter();
  const frames: (QualityLevel & { time: number; drawn: boolean })[] = [];
  for (let refresh = 0; refresh < seconds * hertz;) {
    const { level, isProbing } = controller;
    const work = isProbing ? 0 : Math.max(cpu, gpu * level.scale ** 2 * (level.antialiasing ? 1.4 : 1));
    const began = refresh;
    refresh += Math.max(1, Math.ceil((work * hertz) / 1000));
    while (!limiter.admits((1000 * refresh) / hertz, period)) refresh++;
    const time = (1000 * (refresh - began)) / hertz;
    controller.afterFrame(time, !isProbing);
    frames.push({ ...level, time, drawn: !isProbing });
  }
  const changes = frames.filter((frame, at) => {
    const before = frames[Math.max(0, at - 1)];
    return frame.scale !== before.scale || frame.antialiasing !== before.antialiasing;
  });
  return { controller, frames, changes: changes.length, undrawn: frames.filter(({ drawn }) => !drawn).length };
}

describe('automatic quality', () => {
  it.each([50, 60, 144])(
    'gives a fast GPU antialiasing within four seconds, and then leaves it alone, at %i Hz',
    (hertz) => {
      const { controller, changes } = play(4, { hertz, gpu: 4 });
      expect([controller.level, changes]).toEqual([BEST, 1]);
      expect(play(60, { hertz, gpu: 4 }, controller)).toMatchObject({ changes: 0, undrawn: 0 });
    },
  );

  it('turns antialiasing off before it lowers the resolution', () => {
    expect(play(8, { gpu: 14 }).controller.level).toEqual({ scale: 1, antialiasing: false });
  });

  it('falls until frames are fast, tries higher ever more seldom, and rises when frames allow', () => {
    const { controller, frames } = play(120, { gpu: 33 });
    expect(frames.filter(({ scale }) => scale === 0.7).length / frames.length).toBeGreaterThan(0.95);
    expect(play(600, { gpu: 33 }, controller).changes).toBeLessThanOrEqual(4);
    expect(play(130, { gpu: 4 }, play(10, { gpu: 33 }).controller).controller.level).toEqual(BEST);
  });

  it.each([
    ["the browser's cap of 30", { hertz: 30 }, 4],
    ['a display of 24 Hz', { hertz: 24 }, 4],
    ['our cap of 30', { cap: 30 }, 0],
    ['our cap of 30 at 50 Hz', { cap: 30, hertz: 50 }, 0],
    ['our cap of 30 at 144 Hz', { cap: 30, hertz: 144 }, 0],
    ["our cap of 60 and the browser's of 30", { cap: 60, hertz: 30 }, 4],
  ])('never changes the resolution under %s', (_, caps, undrawn) => {
    const played = play(600, { ...caps, gpu: 10 });
    expect(played.frames.every(({ scale }) => scale === 1)).toBe(true);
    // The one change turns antialiasing on.
    expect(played).toMatchObject({ changes: 1, undrawn });
  });

  it('keeps its level when a cap of 30 comes in mid-play, and notices when the cap ends', () => {
    const { controller } = play(10, { gpu: 5 });
    expect(play(60, { hertz: 30, gpu: 5 }, controller).changes).toBe(0);
    play(3, { gpu: 5 }, controller);
    expect(play(5, { gpu: 20 }, controller).controller.level.scale).toBe(0.85);
  });

  it.each([{ hertz: 30 }, { cap: 30 }])('settles where the GPU cannot keep up with %o', (caps) => {
    const { controller } = play(200, { ...caps, gpu: 60 });
    expect(controller.level.scale).toBe(0.7);
    expect(play(400, { ...caps, gpu: 60 }, controller).changes).toBeLessThanOrEqual(2);
  });

  it.each([300, 900, 2000])('is playable from the fifth frame where a frame takes %i ms', (gpu) => {
    const { frames } = play(30, { gpu });
    expect(Math.max(...frames.slice(4).map(({ time }) => time))).toBeLessThan(70);
  });

  it('keeps half the resolution while that gives 20 frames a second', () => {
    expect(Math.min(...play(60, { gpu: 130 }).frames.map(({ scale }) => scale))).toBe(0.5);
  });

  it('restores the full resolution for good when the CPU is the bottleneck', () => {
    const { controller } = play(25, { gpu: 5, cpu: 30 });
    expect(controller.level).toEqual(BEST);
    expect(play(600, { gpu: 5, cpu: 30 }, controller).changes).toBe(0);
  });

  it('does not restore the resolution of a slow renderer during a burst of other work', () => {
    const { controller } = play(10, { gpu: 500 });
    expect(play(10, { gpu: 500, cpu: 600 }, controller).frames.some(({ scale }) => scale === 1)).toBe(false);
  });

  it('is not moved by hitches, or by a hidden tab', () => {
    const { controller } = play(4, { gpu: 4 });
    for (const hitches of [[600, 700], [60_000], [300]])
      for (const time of [...hitches, ...Array(70).fill(16.7)]) {
        controller.afterFrame(time, true);
        expect([controller.level, controller.isProbing]).toEqual([BEST, false]);
      }
  });

  it.each([
    [false, 'auto', { scale: 1, antialiasing: false }],
    [false, 'on', BEST],
    [true, 'on', { scale: 0.125, antialiasing: true }],
  ] as const)('keeps to automatic resolution %s and antialiasing %s', (autoResolution, antialiasing, level) => {
    const controller = new DynamicResolution(qualityLevels({ autoResolution, antialiasing }));
    expect(play(30, { gpu: 2000 }, controller).controller.level).toEqual(level);
  });
});

it.each([
  [60, 30, 30],
  [59.94, 60, 59.94],
  [75, 60, 60],
  [144, 60, 60],
  [240, 120, 120],
  [60, 120, 60],
  [144, Infinity, 144],
])('a display of %f Hz under a cap of %f gives %f frames a second', (hertz, cap, rate) => {
  const limiter = new FrameLimiter();
  // Firefox and Safari round timestamps to a millisecond.
  const refreshes = Array.from({ length: 100 * hertz }, (_, refresh) => Math.round((1000 * refresh) / hertz));
  expect(refreshes.filter((now) => limiter.admits(now, 1000 / cap)).length / 100).toBeCloseTo(rate, 1);
});
