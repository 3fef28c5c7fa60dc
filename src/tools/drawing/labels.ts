import { truncateText } from '../format.ts';
import { LabelPlacer, type Rect } from './label-placer.ts';
import { TOOL_COLOURS } from './palette.ts';
import type { ScreenPoint } from './projector.ts';

export interface LabelText {
  readonly title: string;
  /** Drawn after the title, in the plain text colour. */
  readonly detail?: string;
}

/** A label that is waiting to be placed beside a point of the screen. */
export interface ScreenLabel extends LabelText {
  readonly screenPoint: ScreenPoint;
  readonly colour: string;
  readonly alpha: number;
  /** Labels with a higher priority are placed first. */
  readonly priority: number;
}

/** The priorities of labels that compete for screen space. */
export const LABEL_PRIORITY = { scenery: 0, routine: 1, feature: 2, recent: 3, inspected: 4 };

const MAX_LABELS = 18;
const MAX_CHARACTERS = 72;
const FONT_FAMILY = 'system-ui, sans-serif';

/** Distance in pixels within which a label with the same text is dropped as a duplicate. */
const DUPLICATE_DISTANCE = 110;

function isDuplicate(a: ScreenLabel, b: ScreenLabel): boolean {
  const words = ({ title, detail = '' }: ScreenLabel): string => title + detail.replace(/×\d+$/, '');
  return (
    words(a) === words(b) &&
    Math.hypot(a.screenPoint.x - b.screenPoint.x, a.screenPoint.y - b.screenPoint.y) < DUPLICATE_DISTANCE
  );
}

/** Draws as many labels as fit without overlapping one another or a `reserved` rectangle. */
export function drawLabels(
  context: CanvasRenderingContext2D,
  labels: readonly ScreenLabel[],
  screen: Pick<Rect, 'width' | 'height'>,
  reserved: readonly Rect[],
): void {
  const size = Math.round(Math.min(17, Math.max(11, screen.height / 58)));
  const [bold, plain, padding] = [`600 ${size}px ${FONT_FAMILY}`, `${size}px ${FONT_FAMILY}`, size * 0.45];
  const measure = (font: string, text: string): number => {
    context.font = font;
    return context.measureText(text).width;
  };
  const placer = new LabelPlacer(screen, reserved);
  const ranked = labels.toSorted((a, b) => b.priority - a.priority).slice(0, 3 * MAX_LABELS);
  const written: ScreenLabel[] = [];
  context.textBaseline = 'middle';
  context.lineWidth = 1;
  context.setLineDash([]);
  for (const label of ranked) {
    if (written.some((other) => isDuplicate(label, other))) continue;
    const { screenPoint, colour, alpha, ...labelText } = label;
    const [title, detail] = [
      truncateText(labelText.title, MAX_CHARACTERS),
      labelText.detail ? `  ${truncateText(labelText.detail, MAX_CHARACTERS)}` : '',
    ];
    const titleWidth = measure(bold, title);
    const rect = placer.place(screenPoint, titleWidth + measure(plain, detail) + 2 * padding, size * 1.55);
    if (!rect) continue;
    const middle = rect.y + rect.height / 2;
    context.globalAlpha = alpha * 0.8;
    context.strokeStyle = colour;
    context.beginPath();
    context.moveTo(screenPoint.x, screenPoint.y);
    context.lineTo(rect.x > screenPoint.x ? rect.x : rect.x + rect.width, middle);
    context.stroke();
    context.fillStyle = TOOL_COLOURS.shade;
    context.beginPath();
    context.roundRect(rect.x, rect.y, rect.width, rect.height, 3);
    context.fill();
    context.globalAlpha = alpha;
    context.fillStyle = TOOL_COLOURS.plain;
    context.fillText(detail, rect.x + padding + titleWidth, middle + 0.5);
    context.font = bold;
    context.fillStyle = colour;
    context.fillText(title, rect.x + padding, middle + 0.5);
    if (written.push(label) === MAX_LABELS) break;
  }
}
