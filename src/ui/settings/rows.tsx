import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { clamp } from '../../space/math/scalar.ts';
import { useFullscreen } from '../fullscreen.ts';
import { RANGES, settingsSchema, type NumericSetting, type Settings } from './schema.ts';
import { settings } from './store.ts';

const STEPS: Readonly<Record<string, number | undefined>> = { ArrowLeft: -1, ArrowRight: 1 };

export function useSettings(): Settings {
  const [now, setNow] = useState(settings.current);
  useLayoutEffect(() => settings.subscribe(setNow), []);
  return now;
}

/**
 * Returns a handler that steps a value on left and right. A slider does that natively, but not for the synthetic key
 * events of the gamepad.
 */
function stepping(step: (by: number) => void): (event: KeyboardEvent) => void {
  return (event) => {
    const by = STEPS[event.code];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    step(by);
  };
}

function Slider({ name, label }: { readonly name: NumericSetting; readonly label: string }): JSX.Element {
  const value = useSettings()[name];
  const [min, max, step] = RANGES[name];
  const set = (to: number): void => settings.change({ [name]: clamp(to, min, max) });
  return (
    <label class="setting" data-row>
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        {...{ min, max, step, value }}
        style={{ '--filled': `${(100 * (value - min)) / (max - min)}%` }}
        // Text size changes only on release, because text that grew during a drag would move the slider from under the
        // mouse.
        onInput={({ currentTarget }) => name !== 'textSize' && set(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => set(currentTarget.valueAsNumber)}
        onKeyDown={stepping((by) => set(settings.current[name] + by * step))}
      />
      <data value={value}>{name === 'fieldOfView' ? `${value}°` : `${value}%`}</data>
    </label>
  );
}

function isOnLeftArrow({ detail, offsetX, currentTarget }: MouseEvent & { currentTarget: HTMLElement }): boolean {
  return detail > 0 && offsetX >= 0 && offsetX < currentTarget.clientWidth / 4;
}

type ChoiceSetting = Exclude<keyof Settings, NumericSetting | 'keys' | 'typedKeys'>;

function Choice({ name, label }: { readonly name: ChoiceSetting; readonly label: string }): JSX.Element {
  const schema = settingsSchema.shape[name];
  const of: readonly unknown[] = schema.type === 'enum' ? schema.options : [false, true];
  const value = useSettings()[name];
  const step = (by: number): void =>
    settings.change({ [name]: of.at((of.indexOf(settings.current[name]) + by) % of.length) });
  const word = typeof value === 'string' ? value : value ? 'on' : 'off';
  return (
    <label class="setting" data-row>
      <span>{label}</span>
      <button
        type="button"
        aria-label={`${label}: ${word}`}
        onClick={(event) => step(isOnLeftArrow(event) ? -1 : 1)}
        onKeyDown={stepping(step)}
      >
        {word}
      </button>
    </label>
  );
}

/** Fullscreen is browser state and not a stored setting, because a page cannot enter it without a user gesture. */
export function FullscreenRow(): JSX.Element | null {
  const fullscreen = useFullscreen();
  if (!fullscreen) return null;
  const word = fullscreen.isRefused ? 'needs a click' : fullscreen.isOn ? 'on' : 'off';
  return (
    <label class="setting" data-row>
      <span>Fullscreen</span>
      <button
        type="button"
        aria-label={`Fullscreen: ${word}`}
        onClick={fullscreen.toggle}
        onKeyDown={stepping(fullscreen.toggle)}
      >
        {word}
      </button>
    </label>
  );
}

export type SettingRowName = NumericSetting | ChoiceSetting;

const isNumeric = (name: SettingRowName): name is NumericSetting => name in RANGES;

/** The control for one setting: a slider for a number, or else a button that cycles through the schema's options. */
export function SettingRow({ name, label }: { readonly name: SettingRowName; readonly label: string }): JSX.Element {
  return isNumeric(name) ? <Slider name={name} label={label} /> : <Choice name={name} label={label} />;
}
