import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ClickGuard } from '../../src/ui/input/click-guard.ts';
import { PointerLock } from '../../src/ui/input/pointer-lock.ts';

describe('a double click', () => {
  const IN_PLAY = undefined;
  const swallowed = (...presses: [timeStamp: number, detail: number, target?: { isConnected: boolean }][]) => {
    const guard = new ClickGuard();
    return presses.map(
      ([timeStamp, detail, target]) => (guard.onPress({ timeStamp, detail, target }), guard.isSwallowing),
    );
  };
  const [gone, staying] = [{ isConnected: false }, { isConnected: true }];

  it('on Resume does not reach the game, whether or not the browser counts it', () => {
    expect(swallowed([0, 1, gone], [150, 1, IN_PLAY], [600, 1, IN_PLAY], [700, 2, IN_PLAY])).toEqual([
      false,
      true,
      false,
      false,
    ]);
    expect(swallowed([0, 1, gone], [800, 2, IN_PLAY])).toEqual([false, true]);
  });

  it('does not reach the next screen, but counts twice on one that stays', () => {
    expect(swallowed([0, 1, gone], [150, 2, staying])).toEqual([false, true]);
    expect(swallowed([0, 1, staying], [150, 2, staying])).toEqual([false, false]);
  });

  it('that began in a fight chooses nothing on the loss screen', () => {
    expect(swallowed([0, 1, IN_PLAY], [150, 2, staying], [2000, 1, staying])).toEqual([false, true, false]);
  });
});

describe('the pointer lock, in a browser whose request returns no promise', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => {
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });

  async function refusalsAfter(answers: string[], hasGesture: boolean): Promise<number> {
    const document = Object.assign(new EventTarget(), { pointerLockElement: undefined });
    vi.stubGlobal('document', document);
    const element = {
      requestPointerLock() {
        const type = answers.shift();
        if (type === 'pointerlockchange') document.pointerLockElement = element;
        setTimeout(() => document.dispatchEvent(new Event(type)));
      },
    };
    const onRefused = vi.fn();
    new PointerLock(element, { onLost: vi.fn(), onRefused }).request(hasGesture);
    await vi.runAllTimersAsync();
    expect(answers).toEqual([]);
    return onRefused.mock.calls.length;
  }

  it('is refused after two `pointerlockerror`s', async () => {
    expect(await refusalsAfter(['pointerlockerror', 'pointerlockerror'], true)).toBe(1);
  });

  it('is not refused if the second try succeeds, or if the request had no user gesture', async () => {
    expect(await refusalsAfter(['pointerlockerror', 'pointerlockchange'], true)).toBe(0);
    expect(await refusalsAfter(['pointerlockerror', 'pointerlockerror'], false)).toBe(0);
  });
});

describe('the pointer lock, when a panel opens and closes before the event of a grant arrives', () => {
  afterEach(() => vi.unstubAllGlobals());

  it.each([
    ['still held', true],
    ['already released', false],
  ])('does not take its own release for Escape, if the lock is then %s', (_, isHeld) => {
    const document = Object.assign(new EventTarget(), { pointerLockElement: undefined, exitPointerLock: vi.fn() });
    vi.stubGlobal('document', document);
    const element = { requestPointerLock: vi.fn(() => Promise.resolve()) };
    const change = (held) => {
      document.pointerLockElement = held ? element : undefined;
      document.dispatchEvent(new Event('pointerlockchange'));
    };
    const onLost = vi.fn();
    const lock = new PointerLock(element, { onLost, onRefused: vi.fn() });
    lock.request();
    document.pointerLockElement = element;
    lock.release();
    lock.request();
    change(isHeld);
    change(false);
    expect([onLost.mock.calls.length, element.requestPointerLock.mock.calls.length]).toEqual([0, 2]);

    change(true);
    change(false);
    expect(onLost).toHaveBeenCalledOnce();
  });
});
