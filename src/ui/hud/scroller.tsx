import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { lastUsed } from '../input/bindings.ts';
import { wheelPixels } from '../input/mouse-filters.ts';
import { usePanelInput } from '../input/panel-input.ts';
import { panelKeys } from '../input/panel-keys.ts';
import { PAGE_SHARE, overflows } from '../scrolling.ts';

const LINE_FRACTION = 0.3;
const SCROLL_FRACTIONS: Readonly<Record<string, number | undefined>> = {
  ArrowUp: -LINE_FRACTION,
  ArrowDown: LINE_FRACTION,
  PageUp: -PAGE_SHARE,
  PageDown: PAGE_SHARE,
};

/**
 * Scrolls a HUD element with the wheel, the keys and the D-pad, while its content overflows.
 * @param takes `always` consumes the input even at either end, `untilEnd` passes it on at an end, and `never` ignores
 * it.
 * @returns The ref for the element, and whether it overflows.
 */
export function useScroller<E extends HTMLElement>(
  takes: 'always' | 'untilEnd' | 'never',
): [RefObject<E | null>, boolean] {
  const ref = useRef<E>(null);
  const [isLong, setLong] = useState(false);
  // The HUD renders every frame, so this follows any change of the window, the text or the font.
  useLayoutEffect(() => setLong(takes !== 'never' && ref.current !== null && overflows(ref.current)));
  const scroll = (pixelsOf: (height: number) => number): boolean => {
    const element = ref.current;
    if (!element || takes === 'never' || !overflows(element)) return false;
    const { scrollTop, clientHeight } = element;
    // Limit the step, so that one wheel notch does not skip lines of a small panel.
    const limit = PAGE_SHARE * clientHeight;
    element.scrollBy(0, Math.max(-limit, Math.min(limit, pixelsOf(clientHeight))));
    return takes === 'always' || element.scrollTop !== scrollTop;
  };
  usePanelInput({
    priority: takes === 'untilEnd' ? 2 : 1,
    onKey: (code) => code in SCROLL_FRACTIONS && scroll((height) => height * (SCROLL_FRACTIONS[code] ?? 0)),
    onWheel: (turn) => scroll(() => wheelPixels(turn)),
  });
  return [ref, isLong];
}

export function ScrollHint(): JSX.Element {
  return (
    <span class="scroll-hint">
      {lastUsed.pad ? (
        <kbd>D-pad ↑ ↓</kbd>
      ) : (
        <>
          <kbd>{panelKeys.nameOf('ArrowUp')}</kbd> <kbd>{panelKeys.nameOf('ArrowDown')}</kbd> <kbd>Wheel</kbd>
        </>
      )}{' '}
      more
    </span>
  );
}
