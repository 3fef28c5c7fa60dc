/** The fraction of a region's height that Page Up and Page Down scroll by. The overlap keeps the reader's place. */
export const PAGE_SHARE = 0.8;

export const overflows = ({ scrollHeight, clientHeight }: Element): boolean => scrollHeight > clientHeight + 1;

/**
 * Scrolls every overflowing region of the current menu screen by a fraction of its own height. The browser would not,
 * because the menu has the focus. Returns true if there is such a region.
 */
export function scrollScreen(share: number): boolean {
  const regions = [...document.querySelectorAll('.screen, .screen *')].filter(
    (element) => overflows(element) && /auto|scroll/.test(getComputedStyle(element).overflowY),
  );
  for (const region of regions) region.scrollBy(0, share * region.clientHeight);
  return regions.length > 0;
}
