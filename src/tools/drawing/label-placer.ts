import type { ScreenPoint } from './projector.ts';

export interface Rect extends ScreenPoint {
  readonly width: number;
  readonly height: number;
}

/** Distances in pixels: the least gap between labels, and a label's offset from its anchor. */
const GAP = 2;
const OFFSET = 11;
/** The vertical offsets, in rows, that a label tries in order. */
const ROWS = [0, 1, -1, 2, -2];

export function rectsOverlap(a: Rect, b: Rect): boolean {
  return (
    a.x < b.x + b.width + GAP && b.x < a.x + a.width + GAP && a.y < b.y + b.height + GAP && b.y < a.y + a.height + GAP
  );
}

/** Greedily places labels on the screen so that none overlap. */
export class LabelPlacer {
  private readonly taken: Rect[];

  constructor(
    private readonly screen: Pick<Rect, 'width' | 'height'>,
    reserved: readonly Rect[],
  ) {
    this.taken = [...reserved];
  }

  /** Reserves the nearest free rectangle beside the anchor. Returns undefined if there is none. */
  place(anchor: ScreenPoint, width: number, height: number): Rect | undefined {
    for (const row of ROWS) {
      for (const x of [anchor.x + OFFSET, anchor.x - OFFSET - width]) {
        const rect = { x, y: anchor.y - height / 2 - row * (height + GAP + 1), width, height };
        const inside = x >= 0 && rect.y >= 0 && x + width <= this.screen.width && rect.y + height <= this.screen.height;
        if (!inside || this.taken.some((other) => rectsOverlap(rect, other))) continue;
        this.taken.push(rect);
        return rect;
      }
    }
    return undefined;
  }
}
