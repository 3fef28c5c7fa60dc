import { clipped } from '../wording.ts';
import type { Spot } from './lens.ts';
import { INK } from './palette.ts';
import { LabelRoom, type Rect } from './place-labels.ts';

export interface Wording {
  readonly title: string;
  /** Drawn after the title, in the plain text colour. */
  readonly detail?: string;
}

/** A label that is waiting to be placed beside a point of the screen. */
export interface Label extends Wording {
  readonly spot: Spot;
  readonly colour: string;
  readonly alpha: number;
  /** Labels with a higher priority are placed first. */
  readonly rank: number;
}

/** The priorities of labels that compete for screen space. */
export const RANKS = { scenery: 0, routine: 1, feature: 2, news: 3, inspected: 4 };

const MAX_LABELS = 18;
const MAX_CHARACTERS = 72;
const FONT_FAMILY = 'system-ui, sans-serif';

/** Distance in pixels within which a label with the same text is dropped as a duplicate. */
const DUPLICATE_DISTANCE = 110;

function isDuplicate(a: Label, b: Label): boolean {
  const words = ({ title, detail = '' }: Label): string => title + detail.replace(/×\d+$/, '');
  return words(a) === words(b) && Math.hypot(a.spot.x - b.spot.x, a.spot.y - b.spot.y) < DUPLICATE_DISTANCE;
}

/** Draws as many labels as fit without overlapping one another or a `reserved` rectangle. */
export function writeLabels(
  context: CanvasRenderingContext2D,
  labels: readonly Label[],
  screen: Pick<Rect, 'width' | 'height'>,
  reserved: readonly Rect[],
): void {
  const size = Math.round(Math.min(17, Math.max(11, screen.height / 58)));
  const [bold, plain, padding] = [`600 ${size}px ${FONT_FAMILY}`, `${size}px ${FONT_FAMILY}`, size * 0.45];
  const measure = (font: string, text: string): number => {
    context.font = font;
    return context.measureText(text).width;
  };
  const placer = new LabelRoom(screen, reserved);
  const ranked = labels.toSorted((a, b) => b.rank - a.rank).slice(0, 3 * MAX_LABELS);
  const written: Label[] = [];
  context.textBaseline = 'middle';
  context.lineWidth = 1;
  context.setLineDash([]);
  for (const label of ranked) {
    if (written.some((other) => isDuplicate(label, other))) continue;
    const { spot: screenPoint, colour, alpha, ...labelText } = label;
    const [title, detail] = [
      clipped(labelText.title, MAX_CHARACTERS),
      labelText.detail ? `  ${clipped(labelText.detail, MAX_CHARACTERS)}` : '',
    ];
    const titleWidth = measure(bold, title);
    const rect = placer.claim(screenPoint, titleWidth + measure(plain, detail) + 2 * padding, size * 1.55);
    if (!rect) continue;
    const middle = rect.y + rect.height / 2;
    context.globalAlpha = alpha * 0.8;
    context.strokeStyle = colour;
    context.beginPath();
    context.moveTo(screenPoint.x, screenPoint.y);
    context.lineTo(rect.x > screenPoint.x ? rect.x : rect.x + rect.width, middle);
    context.stroke();
    context.fillStyle = INK.shade;
    context.beginPath();
    context.roundRect(rect.x, rect.y, rect.width, rect.height, 3);
    context.fill();
    context.globalAlpha = alpha;
    context.fillStyle = INK.plain;
    context.fillText(detail, rect.x + padding + titleWidth, middle + 0.5);
    context.font = bold;
    context.fillStyle = colour;
    context.fillText(title, rect.x + padding, middle + 0.5);
    if (written.push(label) === MAX_LABELS) break;
  }
}
