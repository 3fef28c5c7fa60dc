/** How much of a region's height Page Up and Page Down move it by. The rest is overlap, to keep the reader's place. */
export const PAGE_SHARE = 0.8;

export const overflows = ({ scrollHeight, clientHeight }: Element): boolean => scrollHeight > clientHeight + 1;

/**
 * Scrolls every region of the menu screen that has more to show, each by a share of its own height. The focus is on the
 * menu, so the browser would scroll none of them. True if there is such a region.
 */
export function scrollScreen(share: number): boolean {
  const regions = [...document.querySelectorAll('.screen, .screen *')].filter(
    (element) => overflows(element) && /auto|scroll/.test(getComputedStyle(element).overflowY),
  );
  for (const region of regions) region.scrollBy(0, share * region.clientHeight);
  return regions.length > 0;
}
