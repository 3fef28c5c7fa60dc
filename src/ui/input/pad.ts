import { settings } from '../settings/store.ts';
import { STICK_KEYS, type Action } from './actions.ts';

/** Of a stick's travel beyond its dead zone: a push of less than this creeps. */
const SOFT = 0.45;
/** A push counts for each way that it has this share in: the sine of 22.5°, for eight equal sectors. */
const SHARE = 0.38;
/** A trigger goes down at the first, and up at the second, so that a trembling finger does not loose a bow. */
const TRIGGER = { down: 0.35, up: 0.2 };

interface Stick {
  readonly right: number;
  readonly down: number;
  /** From 0 at the edge of the dead zone to 1 at the rim. */
  readonly push: number;
}

interface PadState {
  /** As keys: `Pad0` and so on, and those of the left stick. */
  readonly down: ReadonlySet<string>;
  readonly walk: Stick;
  readonly look: Stick;
}

type Pad = Pick<Gamepad, 'axes' | 'buttons'>;

/** The dead zone is round, so that no direction is favoured. */
function stickOf(pads: readonly Pad[], axis: number): Stick {
  const dead = settings.now.deadZone / 100;
  const [right, down] = [axis, axis + 1].map((each) => pads.reduce((sum, { axes }) => sum + (axes.at(each) ?? 0), 0));
  const length = Math.hypot(right, down);
  if (!(length > dead)) return { right: 0, down: 0, push: 0 };
  return { right: right / length, down: down / length, push: Math.min(1, (length - dead) / (1 - dead)) };
}

/** All pads count as one. */
export function readPads(pads: readonly Pad[], before?: PadState): PadState {
  const [walk, look] = [stickOf(pads, 0), stickOf(pads, 2)];
  const pushed: [Action, boolean][] = [
    ['forward', walk.down < -SHARE],
    ['back', walk.down > SHARE],
    ['left', walk.right < -SHARE],
    ['right', walk.right > SHARE],
    ['creep', walk.push > 0 && walk.push < SOFT],
  ];
  const down = new Set(pushed.flatMap(([action, is]) => (is && STICK_KEYS[action]) || []));
  for (const { buttons } of pads)
    for (const [index, { pressed, value }] of buttons.entries()) {
      const code = `Pad${index}`;
      if (value > 0 ? value > (before?.down.has(code) ? TRIGGER.up : TRIGGER.down) : pressed) down.add(code);
    }
  return { down, walk, look };
}

/** None where a frame's policy forbids them. Other layouts report their triggers as sticks, which would spin the view. */
export function standardPads(): Pad[] {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.mapping === 'standard' ? [pad] : []));
  } catch {
    return [];
  }
}
