import { useState } from 'preact/hooks';
import { WheelNotches } from '../input/mouse-filters.ts';
import { usePanelInput } from '../input/panel-input.ts';

const SIDEWAYS: Readonly<Record<string, number | undefined>> = { ArrowRight: 1, ArrowLeft: -1 };
const VERTICAL: typeof SIDEWAYS = { ArrowUp: 1, ArrowDown: -1, PageUp: 1, PageDown: -1 };

/**
 * Turns the map's pages on input. A list of objectives that overflows takes the vertical keys and the wheel first.
 * @param isInPlay True if no menu is beside the map, so that the map may use the vertical keys too.
 */
export function usePaging(isInPlay: boolean, turn: (step: number) => void): void {
  const [notches] = useState(() => new WheelNotches());
  usePanelInput({
    priority: 0,
    onKey(code) {
      const step = SIDEWAYS[code] ?? (isInPlay ? VERTICAL[code] : undefined);
      if (step) turn(step);
      return step !== undefined;
    },
    onWheel(wheel) {
      turn(-(notches.add(wheel) ?? 0));
      return true;
    },
  });
}
