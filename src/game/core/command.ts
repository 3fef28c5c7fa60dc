import { clamp, wrapAngle } from '../../space/math/scalar.ts';

export const BUTTONS = [
  'forward',
  'back',
  'left',
  'right',
  'run',
  'creep',
  'crouch',
  'jump',
  'leanLeft',
  'leanRight',
  'use',
  'attack',
] as const;

export type Button = (typeof BUTTONS)[number];

/** The simulation's only input: all that the player, the console or a scenario does in one tick. */
export interface Command {
  /** A bit for each of `BUTTONS` that is down. */
  readonly buttons: number;
  /** The look angles, in hundredths of a degree. If they are left out, the head stays as it is. */
  readonly look?: { readonly yaw: number; readonly pitch: number };
  /** The key of the type of item to equip; empty to put the current item away. */
  readonly select?: string;
  /** Effects as a file would write them. They run with the player as `$self`. */
  readonly effects?: readonly unknown[];
  /** Names typed at the console, which fire `command` triggers. */
  readonly typed?: readonly string[];
  /** The number of the chosen option of the open question. */
  readonly choose?: number;
}

export const IDLE: Command = { buttons: 0 };
export const LOOK_STEPS_PER_DEGREE = 100;
export const MAX_LOOK_PITCH = 89;

export const bitOf = (button: Button): number => 1 << BUTTONS.indexOf(button);

export function maskOf(buttons: Iterable<Button>): number {
  let mask = 0;
  for (const button of buttons) mask |= bitOf(button);
  return mask;
}

export function quantiseLook(yaw: number, pitch: number): NonNullable<Command['look']> {
  return {
    yaw: Math.round(wrapAngle(yaw) * LOOK_STEPS_PER_DEGREE),
    pitch: Math.round(clamp(pitch, -MAX_LOOK_PITCH, MAX_LOOK_PITCH) * LOOK_STEPS_PER_DEGREE),
  };
}
