import { useLayoutEffect, useRef } from 'preact/hooks';
import type { WheelDelta } from './mouse-filters.ts';

/** A panel that takes input before the game or a menu does. Each method returns whether it took the input. */
export interface PanelInput {
  /** The panel with the highest priority is asked first. */
  readonly priority: number;
  /** @param code One of `PANEL_KEYS`. The D-pad arrives as the arrow keys. */
  onKey(code: string): boolean;
  onWheel?(turn: WheelDelta): boolean;
}

const panels = new Set<{ readonly current: PanelInput }>();

const byPriority = (): PanelInput[] =>
  [...panels].map(({ current }) => current).toSorted((a, b) => b.priority - a.priority);

export const offerKeyToPanels = (code: string): boolean => byPriority().some((panel) => panel.onKey(code));

export const offerWheelToPanels = (turn: WheelDelta): boolean => byPriority().some((panel) => panel.onWheel?.(turn));

/**
 * Registers a panel for input while it is mounted. Under pointer lock no element is hovered or focused, so
 * `InputRouter` must offer input to panels directly.
 */
export function usePanelInput(input: PanelInput): void {
  const latest = useRef(input);
  latest.current = input;
  useLayoutEffect(() => {
    panels.add(latest);
    return (): void => void panels.delete(latest);
  }, []);
}
