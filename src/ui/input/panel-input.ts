import { useLayoutEffect, useRef } from 'preact/hooks';
import type { WheelTurn } from './mouse-filters.ts';

/** A panel that takes input before the game or a menu does. Each method returns whether it took the input. */
export interface PanelInput {
  /** The highest is asked first. */
  readonly priority: number;
  /** @param code One of `PANEL_KEYS`. The D-pad comes as the arrows. */
  onKey(code: string): boolean;
  onWheel?(turn: WheelTurn): boolean;
}

const panels = new Set<{ readonly current: PanelInput }>();

const byPriority = (): PanelInput[] =>
  [...panels].map(({ current }) => current).toSorted((a, b) => b.priority - a.priority);

export const offerKeyToPanels = (code: string): boolean => byPriority().some((panel) => panel.onKey(code));

export const offerWheelToPanels = (turn: WheelTurn): boolean => byPriority().some((panel) => panel.onWheel?.(turn));

/** Under pointer lock no element is hovered or focused, so `Devices` hands input to whichever panels are mounted. */
export function usePanelInput(input: PanelInput): void {
  const latest = useRef(input);
  latest.current = input;
  useLayoutEffect(() => {
    panels.add(latest);
    return (): void => void panels.delete(latest);
  }, []);
}
