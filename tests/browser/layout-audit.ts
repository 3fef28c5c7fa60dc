// Runs in the page, and finds what a player could not read or reach.

interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A run of text, or a control. */
interface Fragment {
  readonly element: Element;
  readonly name: string;
  readonly boxes: readonly Box[];
}

/** A tolerance in pixels, because paper panels are slightly rotated and edges are rounded. */
const TOLERANCE = 2;
const MIN_FONT_SIZE = 9;
/** These must show whole, with no scrolling. */
const ALWAYS_SHOWN = '.menu button:not(li *), .captions p, .news p, .automap, .sheet, .hud .leaf, h1';
/** No other text may lie on or under these. */
const PAPERS = '.leaf, .vellum, .gauge-pips';
/** These lie over the rest on purpose, or are drawings. */
const EXEMPT = '.mark, svg, .hud:has(.question) .place, .binding.heads';

const intersect = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
const hasArea = ({ left, top, right, bottom }: Box): boolean => right - left > TOLERANCE && bottom - top > TOLERANCE;
const containsX = (outer: Box, inner: Box): boolean =>
  inner.left >= outer.left - TOLERANCE && inner.right <= outer.right + TOLERANCE;
const containsY = (outer: Box, inner: Box): boolean =>
  inner.top >= outer.top - TOLERANCE && inner.bottom <= outer.bottom + TOLERANCE;
const viewport = (): Box => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
const nameOf = (element: Element): string => `"${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}"`;
const fontSizeOf = (element: Element): number => parseFloat(getComputedStyle(element).fontSize);
const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });

/** The ancestors that clip their content, from the innermost outwards. */
function clippersOf(element: Element | null): Element[] {
  if (!element || element === document.body) return [];
  return [
    ...(getComputedStyle(element).overflowY === 'visible' ? [] : [element]),
    ...clippersOf(element.parentElement),
  ];
}

const scrolls = (element: Element): boolean =>
  getComputedStyle(element).overflowY === 'auto' && element.scrollHeight > element.clientHeight + 1;

const visiblePart = (element: Element, box: Box): Box =>
  clippersOf(element).reduce(
    (part, clipper) => intersect(part, clipper.getBoundingClientRect()),
    intersect(box, viewport()),
  );

function findFragments(): Fragment[] {
  const found: Fragment[] = [...document.querySelectorAll('input')].map((element) => ({
    element,
    name: nameOf(element),
    boxes: [element.getBoundingClientRect()],
  }));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.textContent.trim()) continue;
    const range = new Range();
    range.selectNode(node);
    // A font's box is taller than its letters.
    const boxes = [...range.getClientRects()].map(({ left, top, right, bottom, height }) => ({
      left,
      right,
      top: top + height / 5,
      bottom: bottom - height / 5,
    }));
    found.push({ element: node.parentElement, name: `"${node.textContent.slice(0, 30)}"`, boxes });
  }
  return found.filter(({ element }) => isShown(element) && !element.closest(EXEMPT));
}

/** Whether some scrolling brings the box into view. Nothing may need to scroll sideways. */
function isReachable(element: Element, start: Box): boolean {
  let box = start;
  for (const clipper of clippersOf(element)) {
    const frame = clipper.getBoundingClientRect();
    const top = frame.top - clipper.scrollTop;
    // On a rotated panel, content that is scrolled far away is also shifted sideways.
    if (!containsX(frame, box) && (containsY(frame, box) || clipper.scrollWidth > clipper.clientWidth + 1))
      return false;
    if (!scrolls(clipper) && !containsY(frame, box)) return false;
    if (!scrolls(clipper)) continue;
    if (box.top < top - TOLERANCE) return false;
    box = frame;
  }
  return containsX(viewport(), box) && containsY(viewport(), box);
}

function* findErrors(): Generator<string> {
  const all = findFragments();
  const visible = all.map(({ element, boxes }) => boxes.map((box) => visiblePart(element, box)).filter(hasArea));
  const overlap = (boxes: readonly Box[], other: Box): boolean => boxes.some((box) => hasArea(intersect(box, other)));
  const papers = [...document.querySelectorAll(PAPERS)].filter((paper) => isShown(paper) && !paper.closest(EXEMPT));
  for (const [index, { element, name, boxes }] of all.entries()) {
    if (!boxes.every((box) => isReachable(element, box))) yield `${name} is cut off`;
    if (fontSizeOf(element) < MIN_FONT_SIZE && !element.closest('kbd, small')) yield `${name} is too small`;
    for (let other = index + 1; other < all.length; other++)
      if (visible[other].some((box) => overlap(visible[index], box))) yield `${name} meets ${all[other].name}`;
    for (const paper of papers)
      if (!paper.contains(element) && overlap(visible[index], visiblePart(paper, paper.getBoundingClientRect())))
        yield `${name} meets the paper ${nameOf(paper)}`;
  }
  for (const element of [...document.querySelectorAll(ALWAYS_SHOWN)].filter(isShown)) {
    const box = element.getBoundingClientRect();
    const part = visiblePart(element.parentElement, box);
    if (!containsX(part, box) || !containsY(part, box)) yield `${nameOf(element)} is not wholly on the screen`;
  }
  for (const region of [...document.querySelectorAll('body *')].filter(scrolls))
    if (region.clientHeight < 2.4 * fontSizeOf(region)) yield `${nameOf(region)} scrolls in a slit`;
  for (const drawing of document.querySelectorAll('.automap > svg:not(.north)'))
    if (drawing.clientWidth < innerWidth / 5 || drawing.clientHeight < innerHeight / 3) yield 'the map is too small';
  for (const mark of document.querySelectorAll('.mark')) {
    const { x, y, width, height } = mark.getBoundingClientRect();
    if (!mark.contains(document.elementFromPoint(x + width / 2, y + height / 2))) yield 'an alert mark is covered';
  }
}

/** Returns one message for each layout error on the current screen. */
export function audit(): string[] {
  return [...new Set(findErrors())];
}
