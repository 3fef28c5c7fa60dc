import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { lastUsed } from '../input/bindings.ts';
import { wheelPixels } from '../input/mouse-filters.ts';
import { usePanelInput } from '../input/panel-input.ts';
import { panelKeys } from '../input/panel-keys.ts';
import { PAGE_SHARE, overflows } from '../scrolling.ts';

const LINE_SHARE = 0.3;
const SHARES: Readonly<Record<string, number | undefined>> = {
  ArrowUp: -LINE_SHARE,
  ArrowDown: LINE_SHARE,
  PageUp: -PAGE_SHARE,
  PageDown: PAGE_SHARE,
};

/**
 * Scrolls an element of the HUD by the wheel, the keys and the D-pad, while it has more than it can show.
 * @param takes `always` keeps the input even at either end, `untilEnd` then passes it on, and `never` takes none.
 * @returns The ref for the element, and whether it overflows.
 */
export function useScroller<E extends HTMLElement>(
  takes: 'always' | 'untilEnd' | 'never',
): [RefObject<E | null>, boolean] {
  const ref = useRef<E>(null);
  const [isLong, setLong] = useState(false);
  // The HUD renders at every frame, so this follows a change of the window, the text or the font.
  useLayoutEffect(() => setLong(takes !== 'never' && ref.current !== null && overflows(ref.current)));
  const scroll = (pixelsOf: (height: number) => number): boolean => {
    const element = ref.current;
    if (!element || takes === 'never' || !overflows(element)) return false;
    const { scrollTop, clientHeight } = element;
    // One notch must not skip lines of a small panel.
    const limit = PAGE_SHARE * clientHeight;
    element.scrollBy(0, Math.max(-limit, Math.min(limit, pixelsOf(clientHeight))));
    return takes === 'always' || element.scrollTop !== scrollTop;
  };
  usePanelInput({
    priority: takes === 'untilEnd' ? 2 : 1,
    onKey: (code) => code in SHARES && scroll((height) => height * (SHARES[code] ?? 0)),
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
