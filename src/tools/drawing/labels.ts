import { clipped } from '../wording.ts';
import type { Spot } from './lens.ts';
import { INK } from './palette.ts';
import { LabelRoom, type Rect } from './place-labels.ts';

export interface Wording {
  readonly title: string;
  /** Follows the title, in plain ink. */
  readonly detail?: string;
}

export interface Label extends Wording {
  readonly spot: Spot;
  readonly colour: string;
  readonly alpha: number;
  /** The higher get their places first. */
  readonly rank: number;
}

/** Who gets the room when labels compete for it. */
export const RANKS = { scenery: 0, routine: 1, feature: 2, news: 3, inspected: 4 };

const MAX_LABELS = 18;
const MAX_LETTERS = 72;
const FACE = 'system-ui, sans-serif';

/** Pixels. The same words are not written twice this close together. */
const ECHO = 110;

function repeats(a: Label, b: Label): boolean {
  const words = ({ title, detail = '' }: Label): string => title + detail.replace(/×\d+$/, '');
  return words(a) === words(b) && Math.hypot(a.spot.x - b.spot.x, a.spot.y - b.spot.y) < ECHO;
}

/** Writes as many labels as fit without touching one another or anything `reserved`. */
export function writeLabels(
  context: CanvasRenderingContext2D,
  labels: readonly Label[],
  screen: Pick<Rect, 'width' | 'height'>,
  reserved: readonly Rect[],
): void {
  const size = Math.round(Math.min(17, Math.max(11, screen.height / 58)));
  const [bold, plain, padding] = [`600 ${size}px ${FACE}`, `${size}px ${FACE}`, size * 0.45];
  const measure = (font: string, text: string): number => {
    context.font = font;
    return context.measureText(text).width;
  };
  const room = new LabelRoom(screen, reserved);
  const ranked = labels.toSorted((a, b) => b.rank - a.rank).slice(0, 3 * MAX_LABELS);
  const written: Label[] = [];
  context.textBaseline = 'middle';
  context.lineWidth = 1;
  context.setLineDash([]);
  for (const label of ranked) {
    if (written.some((other) => repeats(label, other))) continue;
    const { spot, colour, alpha, ...wording } = label;
    const [title, detail] = [
      clipped(wording.title, MAX_LETTERS),
      wording.detail ? `  ${clipped(wording.detail, MAX_LETTERS)}` : '',
    ];
    const titleWidth = measure(bold, title);
    const rect = room.claim(spot, titleWidth + measure(plain, detail) + 2 * padding, size * 1.55);
    if (!rect) continue;
    const middle = rect.y + rect.height / 2;
    context.globalAlpha = alpha * 0.8;
    context.strokeStyle = colour;
    context.beginPath();
    context.moveTo(spot.x, spot.y);
    context.lineTo(rect.x > spot.x ? rect.x : rect.x + rect.width, middle);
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
