import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { PAUSE_KEY } from '../input/actions.ts';

const STEPS: Readonly<Record<string, readonly [down: number, across: number] | undefined>> = {
  ArrowDown: [1, 0],
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
};

function moveFocus(root: HTMLElement, event: KeyboardEvent): void {
  const [down, across] = STEPS[event.code] ?? [0, 0];
  const focused = document.activeElement;
  // In a text field that is not empty, left and right move the caret.
  if (!down && (!across || (focused instanceof HTMLInputElement && focused.value !== ''))) return;
  event.preventDefault();
  const rows = [...root.querySelectorAll<HTMLElement>('[data-row]')];
  const stopsOf = (row?: HTMLElement): HTMLElement[] => [
    ...(row?.querySelectorAll<HTMLElement>('button, input:not([hidden])') ?? []),
  ];
  const from = rows.find((row) => row.contains(focused));
  const to = from ? rows.at((rows.indexOf(from) + down) % rows.length) : rows.at(0);
  const stops = stopsOf(to);
  const isAligned = from === to || (from?.dataset.row === 'columns' && to?.dataset.row === 'columns');
  const place = stopsOf(from).findIndex((stop) => stop === focused) + across;
  const first = stops.find((stop) => stop.ariaSelected === 'true') ?? stops.at(0);
  const next = isAligned ? stops.at(place % stops.length) : first;
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

/**
 * Moves the focus with the arrow keys. Up and down go between the elements marked `data-row`, and left and right go
 * along one. Rows marked `columns` keep the column. Escape calls `close`.
 */
export function useArrows(root: RefObject<HTMLElement | null>, close: () => void): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.code === PAUSE_KEY && !event.repeat) close();
      // An Enter that is still held from the previous menu must not activate a control.
      else if (event.repeat && event.key === 'Enter') event.preventDefault();
      else if (root.current) moveFocus(root.current, event);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [root, close]);
}
