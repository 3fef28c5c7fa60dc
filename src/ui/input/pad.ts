import { settings } from '../settings/store.ts';
import { STICK_KEYS, type InputAction } from './actions.ts';

/**
 * The player creeps while the stick's deflection, as a fraction of its travel beyond the dead zone, is less than this.
 */
const CREEP_THRESHOLD = 0.45;
/**
 * The stick presses each direction whose component exceeds this. It is the sine of 22.5°, which gives eight equal
 * sectors.
 */
const DIRECTION_THRESHOLD = 0.38;
/**
 * The thresholds at which a trigger is pressed and released. The hysteresis keeps a trembling finger from firing the
 * bow.
 */
const TRIGGER = { down: 0.35, up: 0.2 };

interface Stick {
  readonly right: number;
  readonly down: number;
  /** The deflection, from 0 at the edge of the dead zone to 1 at the rim. */
  readonly push: number;
}

interface PadState {
  /** The pressed inputs as key codes: `Pad0` and so on, and the left stick's virtual keys. */
  readonly down: ReadonlySet<string>;
  readonly walk: Stick;
  readonly look: Stick;
}

type Pad = Pick<Gamepad, 'axes' | 'buttons'>;

/** Reads one stick, summed over all gamepads. The dead zone is radial, so that no direction is favoured. */
function stickOf(pads: readonly Pad[], axis: number): Stick {
  const dead = settings.current.deadZone / 100;
  const [right, down] = [axis, axis + 1].map((each) => pads.reduce((sum, { axes }) => sum + (axes.at(each) ?? 0), 0));
  const length = Math.hypot(right, down);
  if (!(length > dead)) return { right: 0, down: 0, push: 0 };
  return { right: right / length, down: down / length, push: Math.min(1, (length - dead) / (1 - dead)) };
}

/** Reads all gamepads as if they were one. */
export function readPads(pads: readonly Pad[], before?: PadState): PadState {
  const [walk, look] = [stickOf(pads, 0), stickOf(pads, 2)];
  const pushed: [InputAction, boolean][] = [
    ['forward', walk.down < -DIRECTION_THRESHOLD],
    ['back', walk.down > DIRECTION_THRESHOLD],
    ['left', walk.right < -DIRECTION_THRESHOLD],
    ['right', walk.right > DIRECTION_THRESHOLD],
    ['creep', walk.push > 0 && walk.push < CREEP_THRESHOLD],
  ];
  const down = new Set(pushed.flatMap(([action, is]) => (is && STICK_KEYS[action]) || []));
  for (const { buttons } of pads)
    for (const [index, { pressed, value }] of buttons.entries()) {
      const code = `Pad${index}`;
      if (value > 0 ? value > (before?.down.has(code) ? TRIGGER.up : TRIGGER.down) : pressed) down.add(code);
    }
  return { down, walk, look };
}

/**
 * Returns the gamepads with the standard mapping. Others report their triggers as sticks, which would spin the view.
 * Empty when an iframe's Permissions Policy blocks gamepads.
 */
export function standardPads(): Pad[] {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.mapping === 'standard' ? [pad] : []));
  } catch {
    return [];
  }
}
