import { describe, expect, it } from 'vitest';
import { Timeline } from '../../src/game/time/timeline.ts';
import { Buttons } from '../../src/ui/input/buttons.ts';
import { SpikeFilter, WheelNotches } from '../../src/ui/input/mouse-filters.ts';
import { PlayerInput } from '../../src/ui/input/player-input.ts';
import { get, play, start, take } from '../play.ts';
import { tap, ticksOf } from './keys.ts';
import { watch } from './watch.ts';

describe('buttons', () => {
  it('gives each tap between two ticks a press of its own', () => {
    const buttons = new Buttons();
    tap(buttons, 'KeyF');
    tap(buttons, 'KeyF');
    expect(ticksOf(buttons, 5)).toEqual(['use', '', 'use', '', '']);
  });

  it('keeps a button down while either of its keys is, and ignores repeats', () => {
    const buttons = new Buttons();
    buttons.press('ShiftLeft');
    expect(ticksOf(buttons, 1)).toEqual(['run']);
    buttons.press('ShiftLeft');
    buttons.press('ShiftRight');
    buttons.release('ShiftLeft');
    expect(ticksOf(buttons, 3)).toEqual(['run', 'run', 'run']);
    buttons.release('ShiftRight');
    expect(ticksOf(buttons, 1)).toEqual(['']);
  });

  it('releases every button except crouch at a pause', () => {
    const buttons = new Buttons();
    buttons.press('KeyW');
    tap(buttons, 'KeyC');
    buttons.releaseAll();
    expect(ticksOf(buttons, 2)).toEqual(['crouch', 'crouch']);
    tap(buttons, 'KeyC');
    tap(buttons, 'ControlLeft');
    tap(buttons, 'AltLeft');
    expect(ticksOf(buttons, 1)).toEqual(['']);
  });
});

describe('controls', () => {
  it('selects by digit and by wheel, and puts away by the same digit', async () => {
    const give = ['WaterArrow', 'BroadheadArrow'].map((type) => ({ do: 'give', type }));
    const { controls, run } = await watch({ entities: { start: start([0, 0, 0]) } }, give);
    const inHandAfter = (choice: string | 1 | -1): string | undefined => {
      if (typeof choice === 'string') tap(controls, choice);
      else controls.cycleTool(choice);
      return run(1).tools.find(({ inHand }) => inHand)?.name;
    };
    const [broadhead, water] = ['broadhead arrow', 'water arrow'];
    expect(['Digit2', 'Digit9', 'Digit1', 'Digit1'].map(inHandAfter)).toEqual([water, water, broadhead, undefined]);
    expect(([1, 1, 1, -1, -1, -1] as const).map(inHandAfter)).toEqual([
      broadhead,
      water,
      undefined,
      water,
      broadhead,
      undefined,
    ]);
  });

  it('keeps a bow drawn through a pause, until the next release or a change of tool', async () => {
    const game = await play({ entities: { start: start([0, 0, 0]) } }, [
      { do: 'give', type: 'Sword' },
      { do: 'give', type: 'WaterArrow', count: 2 },
      ...take('WaterArrow'),
    ]);
    const controls = new PlayerInput(game);
    const afterTwoSeconds = (): unknown[] => {
      for (let tick = 0; tick < 120; tick++) game.step(controls.nextCommand());
      return [get('$player', 'Grip.windUp'), ['carried', '$player', 'WaterArrow']].map((each) => game.evaluate(each));
    };
    const drawAndPause = (): void => {
      controls.press('Mouse0');
      afterTwoSeconds();
      controls.releaseAll();
      controls.release('Mouse0');
    };
    drawAndPause();
    expect(afterTwoSeconds()).toEqual([1, 3]);
    controls.press('Mouse0');
    expect(afterTwoSeconds()).toEqual([1, 3]);
    controls.release('Mouse0');
    expect(afterTwoSeconds()).toEqual([0, 2]);
    drawAndPause();
    tap(controls, 'Digit1');
    expect(afterTwoSeconds()).toEqual([0, 2]);
  });

  it('restores the crouch, the view angles and the drawn bow of the tick that a rewind ends at', async () => {
    const game = await play({ entities: { start: start([0, 0, 0]) } }, take('WaterArrow'));
    const [timeline, controls] = [new Timeline(game), new PlayerInput(game)];
    const afterTwoSeconds = (): unknown[] => {
      for (let tick = 0; tick < 120; tick++) timeline.step(controls.nextCommand());
      const fields = ['Gait.crouched', 'Head.yaw', 'Grip.windUp'].map((field) => get('$player', field));
      return [...fields, ['carried', '$player', 'WaterArrow']].map((each) => game.evaluate(each));
    };
    const rewindTo = (tick: number): void => {
      timeline.seek(tick);
      controls.syncAfterSeek();
    };
    const standing = game.tick;
    tap(controls, 'KeyC');
    controls.turn(-100, 0);
    controls.press('Mouse0');
    expect(afterTwoSeconds()).toEqual([true, 10, 1, 1]);
    const aiming = game.tick;
    controls.release('Mouse0');
    tap(controls, 'KeyC');
    controls.turn(-100, 0);
    expect(afterTwoSeconds()).toEqual([false, 20, 0, 0]);

    rewindTo(aiming);
    expect(afterTwoSeconds()).toEqual([true, 10, 1, 1]);
    tap(controls, 'Mouse0');
    expect(afterTwoSeconds()).toEqual([true, 10, 0, 0]);
    tap(controls, 'Space');
    rewindTo(standing);
    expect(controls.nextCommand().buttons).toBe(0);
    expect(afterTwoSeconds()).toEqual([false, 0, 0, 1]);
  });

  it('turns the view at once, and the head at the next tick', async () => {
    const game = await play({ entities: { start: start([0, 0, 0], 90) } });
    const controls = new PlayerInput(game);
    controls.turn(300, -5000);
    expect(controls.look.yaw).toBeCloseTo(60);
    expect(controls.look.pitch).toBe(89);
    expect(game.evaluate(get('$player', 'Head.yaw'))).toBeCloseTo(90);
    game.step(controls.nextCommand());
    expect(game.evaluate(get('$player', 'Head.yaw'))).toBe(60);
  });
});

describe('the mouse', () => {
  it('drops a jump from rest, and keeps a flick that builds up', () => {
    const filter = new SpikeFilter();
    expect([3, 900, 2, 120, 700].map((right) => filter.accepts(right, 0))).toEqual([true, false, true, true, true]);
  });

  it('makes one step of a notch, and of many small scrolls', () => {
    const notches = new WheelNotches();
    const steps = [120, 20, -20, -20, -20].map((deltaY) => notches.add({ deltaY, deltaMode: 0 }));
    expect(steps).toEqual([1, undefined, undefined, undefined, -1]);
  });

  it('counts a line as a notch, and horizontal scrolling only with Shift', () => {
    const sideways = { deltaX: -120, deltaY: 0, deltaMode: 0 };
    const turns = [{ deltaY: 1, deltaMode: 1 }, { ...sideways, shiftKey: true }, sideways];
    expect(turns.map((turn) => new WheelNotches().add(turn))).toEqual([1, -1, undefined]);
  });
});
