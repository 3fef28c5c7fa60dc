import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** The room that a drawing has on the screen, in pixels. */
export interface Sheet {
  readonly width: number;
  readonly height: number;
  /** The size of the text round it. */
  readonly text: number;
}

/** None until the element has been laid out. */
export function useSheet(element: RefObject<Element | null>): Sheet | undefined {
  const [sheet, setSheet] = useState<Sheet>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => {
      const { clientWidth: width, clientHeight: height } = target;
      if (width > 0 && height > 0) setSheet({ width, height, text: parseFloat(getComputedStyle(target).fontSize) });
    });
    if (element.current) observer.observe(element.current);
    return (): void => observer.disconnect();
  }, [element]);
  return sheet;
}
