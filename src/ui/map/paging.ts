import { useLayoutEffect } from 'preact/hooks';
import { WheelNotches } from '../input/mouse-filters.ts';

const KEYS: Readonly<Record<string, number | undefined>> = { ArrowRight: 1, ArrowLeft: -1, PageUp: 1, PageDown: -1 };
const UP_AND_DOWN: typeof KEYS = { ArrowUp: 1, ArrowDown: -1 };

/**
 * Turns the map's pages. It hears first, and what it takes reaches neither the tools nor a menu.
 * @param isAlone No menu is beside it, so the wheel and all four arrows are its own.
 */
export function usePaging(isAlone: boolean, turn: (step: number) => void): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, passive: false, signal: listening.signal };
    const notches = new WheelNotches();
    const take = (event: Event, step: number): void => {
      event.preventDefault();
      event.stopPropagation();
      if (step) turn(step);
    };
    const onKey = (event: KeyboardEvent): void => {
      const step = KEYS[event.code] ?? (isAlone ? UP_AND_DOWN[event.code] : undefined);
      if (step && !event.altKey && !event.ctrlKey && !event.metaKey) take(event, step);
    };
    const onWheel = (event: WheelEvent): void => take(event, -(notches.add(event) ?? 0));
    addEventListener('keydown', onKey, options);
    if (isAlone) addEventListener('wheel', onWheel, options);
    return () => listening.abort();
  }, [isAlone, turn]);
}
