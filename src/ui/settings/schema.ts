import { z } from 'zod';
import { DIFFICULTIES } from '../../rules/globals.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import { DEFAULT_KEYS, INPUT_ACTIONS, isBindable, rebindKey, type Keymap } from '../input/actions.ts';

/**
 * The minimum, maximum and step of each numeric setting. All are percentages, except the field of view, which is in
 * degrees.
 */
export const RANGES = {
  mouseSpeed: [10, 400, 10],
  stickSpeed: [20, 300, 10],
  deadZone: [4, 50, 2],
  fieldOfView: [50, 100, 2],
  brightness: [50, 250, 10],
  textSize: [80, 160, 10],
  volume: [0, 100, 5],
  effects: [0, 100, 5],
  voices: [0, 100, 5],
  ambience: [0, 100, 5],
  music: [0, 100, 5],
} as const;

export type NumericSetting = keyof typeof RANGES;

const numeric = (name: NumericSetting): z.ZodNumber => z.number().min(RANGES[name][0]).max(RANGES[name][1]);
const holdOrToggle = z.enum(['hold', 'toggle']);

/** Reads a stored keymap. It keeps each valid binding, and ensures that no key has two actions. */
function readKeys(stored: Readonly<Record<string, unknown>>): Keymap {
  let keys = DEFAULT_KEYS;
  for (const action of INPUT_ACTIONS) {
    const codes = z.array(z.unknown()).safeParse(stored[action]).data ?? [];
    for (const [place, code] of codes.slice(0, DEFAULT_KEYS[action].length).entries())
      if (typeof code === 'string' && (code === '' || isBindable(code, place)))
        keys = rebindKey(keys, action, place, code);
  }
  return keys;
}

/** The stored settings. A key keeps its meaning for ever: to change what a value means, use a new key. */
export const settingsSchema = z.object({
  keys: z.custom<Readonly<Record<string, unknown>>>(isRecord).transform(readKeys),
  /** The characters that keys were seen to type, where they corrected the guessed keyboard layout. */
  typedKeys: z.record(z.string(), z.string().length(1)),
  /** The difficulty that was last chosen on the title or a briefing. */
  difficulty: z.enum(DIFFICULTIES),
  mouseSpeed: numeric('mouseSpeed'),
  stickSpeed: numeric('stickSpeed'),
  deadZone: numeric('deadZone'),
  invertMouse: z.boolean(),
  invertStick: z.boolean(),
  run: holdOrToggle,
  creep: holdOrToggle,
  crouch: holdOrToggle,
  lean: holdOrToggle,
  glass: holdOrToggle,
  map: holdOrToggle,
  fieldOfView: numeric('fieldOfView'),
  brightness: numeric('brightness'),
  /** Whether the brightness calibration screen has been shown. */
  greeted: z.boolean(),
  quality: z.enum(['low', 'medium', 'high']),
  autoResolution: z.boolean(),
  /** `auto` keeps antialiasing on while frames are fast. */
  antialiasing: z.enum(['auto', 'on', 'off']),
  /** The limit in frames a second. */
  frameCap: z.enum(['off', '30', '60', '120']),
  lessMotion: z.boolean(),
  lessFlicker: z.boolean(),
  textSize: numeric('textSize'),
  subtitles: z.enum(['with direction', 'plain', 'off']),
  volume: numeric('volume'),
  effects: numeric('effects'),
  voices: numeric('voices'),
  ambience: numeric('ambience'),
  music: numeric('music'),
});

export type Settings = Readonly<z.output<typeof settingsSchema>>;

export const DEFAULT_SETTINGS: Settings = {
  keys: DEFAULT_KEYS,
  typedKeys: {},
  difficulty: 'normal',
  mouseSpeed: 100,
  stickSpeed: 100,
  deadZone: 18,
  invertMouse: false,
  invertStick: false,
  run: 'hold',
  creep: 'hold',
  crouch: 'toggle',
  lean: 'hold',
  glass: 'hold',
  map: 'hold',
  fieldOfView: 68,
  brightness: 100,
  greeted: false,
  quality: 'medium',
  autoResolution: true,
  antialiasing: 'auto',
  frameCap: 'off',
  lessMotion: false,
  lessFlicker: false,
  textSize: 100,
  subtitles: 'with direction',
  volume: 100,
  effects: 100,
  voices: 100,
  ambience: 100,
  music: 100,
};
