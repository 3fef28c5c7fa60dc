import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** The size of an element on the screen, in pixels. */
export interface ElementSize {
  readonly width: number;
  readonly height: number;
  /** The element's font size. */
  readonly text: number;
}

/** Tracks an element's size. Undefined until the element has been laid out. */
export function useElementSize(element: RefObject<Element | null>): ElementSize | undefined {
  const [size, setSize] = useState<ElementSize>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => {
      const { clientWidth: width, clientHeight: height } = target;
      if (width > 0 && height > 0) setSize({ width, height, text: parseFloat(getComputedStyle(target).fontSize) });
    });
    if (element.current) observer.observe(element.current);
    return (): void => observer.disconnect();
  }, [element]);
  return size;
}
