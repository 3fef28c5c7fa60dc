import { distance, mix, type Vec } from '../../space/math/vector.ts';
import { polyline } from './canvas.ts';
import type { LabelText, ScreenLabel } from './labels.ts';
import { TOOL_COLOURS } from './palette.ts';
import { slicePolyline } from './polylines.ts';
import type { Projection, ScreenPoint } from './projector.ts';

/** The colour, opacity and line style of a shape. */
export interface PenStyle {
  readonly colour: string;
  /** Opacity from 0 to 1, before distance fading and occlusion are applied. */
  readonly strength?: number;
  /** The factor by which opacity is multiplied behind a wall. */
  readonly behind?: number;
  /** Line width in pixels. */
  readonly width?: number;
  readonly dashed?: boolean;
}

type Glyph = 'dot' | 'ring' | 'cross' | 'diamond' | 'fullDiamond';

const OCCLUDED_OPACITY = 0.22;
const MIN_ALPHA = 0.04;
/** A label with a lower alpha would be unreadable, and is skipped. */
const MIN_LABEL_ALPHA = 0.3;
/** Lines are split into segments of this length in metres, so that only the parts behind a wall are dimmed. */
const SEGMENT_LENGTH = 0.6;
const MAX_SEGMENTS = 60;
const ALPHA_LEVELS = 16;
/** A disc that is nearer than this many metres is drawn no larger, or it would hide the view. */
const NEAREST_DISC = 3;

/** Draws world-space shapes on a 2D canvas. It fades them with distance, and dims them behind walls. */
export class Pen {
  readonly labels: ScreenLabel[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly projection: Projection,
  ) {}

  line(points: readonly Vec[], style: PenStyle): void {
    this.lines([points], style);
  }

  lines(lines: readonly (readonly Vec[])[], style: PenStyle): void {
    const batches = new Map<number, Path2D>();
    for (const points of lines) {
      let last: Path2D | undefined;
      for (const [from, to] of segmentsOf(points)) {
        const screenPoints = this.projection.projectPolygon([from, to]);
        const path = screenPoints.length === 2 ? this.batchFor(batches, mix(from, to, 0.5), style) : undefined;
        // Consecutive segments with the same alpha are joined, which keeps dashes even.
        if (path !== last) path?.moveTo(screenPoints[0].x, screenPoints[0].y);
        path?.lineTo(screenPoints[1].x, screenPoints[1].y);
        last = path;
      }
    }
    for (const [alpha, path] of batches) this.stroke(path, alpha, style);
  }

  /** Draws a dashed screen-space rectangle between two corners. */
  marquee(from: ScreenPoint, to: ScreenPoint, style: PenStyle): void {
    this.stroke(new Path2D(`M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z`), style.strength ?? 1, {
      ...style,
      dashed: true,
    });
  }

  /** Fills small convex polygons. */
  fillPolygons(polygons: readonly (readonly Vec[])[], style: PenStyle, opacity: number): void {
    const batches = new Map<number, Path2D>();
    for (const polygon of polygons) {
      const screenPoints = this.projection.projectPolygon(polygon);
      const path =
        screenPoints.length > 2 && this.batchFor(batches, mix(polygon[0], polygon[polygon.length >> 1], 0.5), style);
      if (path) polyline(screenPoints, path);
    }
    this.fill(batches, style, opacity);
  }

  /** Fills discs that face the camera. Their radii are in metres, and they stop growing near the eye. */
  fillDiscs(discs: readonly { at: Vec; radius: number }[], style: PenStyle, opacity: number): void {
    const batches = new Map<number, Path2D>();
    for (const { at, radius } of discs) {
      const centre = this.projection.toScreen(at);
      const path = centre && this.batchFor(batches, at, style);
      if (!path) continue;
      const pixels = (radius * this.projection.height) / 2 / Math.max(NEAREST_DISC, distance(this.projection.eye, at));
      path.moveTo(centre.x + pixels, centre.y);
      path.arc(centre.x, centre.y, pixels, 0, 2 * Math.PI);
    }
    this.fill(batches, style, opacity);
  }

  /** Draws an arrowhead that points along a path, at a fraction of the path's length. */
  arrow(path: readonly Vec[], fraction: number, style: PenStyle): void {
    const slice = slicePolyline(path, fraction - 0.005, fraction);
    const [back, tip] = slice.slice(-2).map((point) => this.projection.toScreen(point));
    if (!back || !tip) return;
    const angle = Math.atan2(tip.y - back.y, tip.x - back.x);
    const barb = (turn: number): ScreenPoint => ({
      x: tip.x - 7 * Math.cos(angle + turn),
      y: tip.y - 7 * Math.sin(angle + turn),
    });
    const head = polyline([barb(0.55), tip, barb(-0.55)]);
    this.stroke(head, this.alphaAt(slice[0], style), { ...style, dashed: false });
  }

  /** @param size The glyph's radius in pixels. */
  glyph(at: Vec, glyph: Glyph, size: number, style: PenStyle): void {
    const screenPoint = this.projection.toScreen(at);
    const alpha = screenPoint ? this.alphaAt(at, style) : 0;
    if (!screenPoint || alpha < MIN_ALPHA) return;
    const path = new Path2D();
    const { x, y } = screenPoint;
    if (glyph === 'dot' || glyph === 'ring') path.arc(x, y, size, 0, 2 * Math.PI);
    else if (glyph === 'cross')
      path.addPath(
        new Path2D(`M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`),
      );
    else path.addPath(new Path2D(`M${x} ${y - size}l${size} ${size} ${-size} ${size} ${-size} ${-size}z`));
    this.stroke(path, alpha, { ...style, dashed: false });
    if (glyph === 'ring' || glyph === 'cross') return;
    this.context.fillStyle = glyph === 'diamond' ? TOOL_COLOURS.shade : style.colour;
    this.context.fill(path);
    this.context.stroke(path);
  }

  /**
   * Queues a label at the first of the candidate positions that is visible.
   * @param priority A whole number. Among labels of equal priority, the nearer and brighter is placed first.
   */
  label(candidates: readonly Vec[], labelText: LabelText, style: PenStyle, priority: number): void {
    for (const at of candidates) {
      const screenPoint = this.projection.toScreen(at);
      const alpha = screenPoint ? this.alphaAt(at, style) : 0;
      if (!screenPoint || alpha < MIN_LABEL_ALPHA) continue;
      const closeness = 1 / (1 + distance(this.projection.eye, at));
      this.labels.push({
        ...labelText,
        screenPoint,
        colour: style.colour,
        alpha: Math.min(1, 0.25 + alpha),
        priority: priority + alpha * closeness,
      });
      return;
    }
  }

  private alphaAt(point: Vec, { strength = 1, behind = OCCLUDED_OPACITY }: PenStyle): number {
    const alpha = strength * this.projection.distanceFade(point);
    return alpha >= MIN_ALPHA && behind < 1 && this.projection.isOccluded(point) ? alpha * behind : alpha;
  }

  /** Returns the path that batches all shapes with the same quantised alpha as this point. */
  private batchFor(batches: Map<number, Path2D>, point: Vec, style: PenStyle): Path2D | undefined {
    const alpha = Math.round(this.alphaAt(point, style) * ALPHA_LEVELS) / ALPHA_LEVELS;
    if (alpha > 0 && !batches.has(alpha)) batches.set(alpha, new Path2D());
    return batches.get(alpha);
  }

  private fill(batches: ReadonlyMap<number, Path2D>, { colour }: PenStyle, opacity: number): void {
    this.context.fillStyle = colour;
    for (const [alpha, path] of batches) {
      this.context.globalAlpha = alpha * opacity;
      this.context.fill(path);
    }
  }

  private stroke(path: Path2D, alpha: number, { colour, width = 1.25, dashed }: PenStyle): void {
    const { context } = this;
    context.lineCap = dashed ? 'butt' : 'round';
    context.lineJoin = 'round';
    context.setLineDash(dashed ? [5, 4] : []);
    // A dark outline keeps the line visible against a flame or the moon.
    for (const [strokeColour, rim, fraction] of [
      [TOOL_COLOURS.shade, 2, 0.45],
      [colour, 0, 1],
    ] as const) {
      context.strokeStyle = strokeColour;
      context.lineWidth = width + rim;
      context.globalAlpha = alpha * fraction;
      context.stroke(path);
    }
  }
}

function* segmentsOf(points: readonly Vec[]): Generator<readonly [Vec, Vec]> {
  for (let index = 1; index < points.length; index++) {
    const [from, to] = [points[index - 1], points[index]];
    const count = Math.min(MAX_SEGMENTS, Math.ceil(distance(from, to) / SEGMENT_LENGTH));
    for (let segment = 0; segment < count; segment++)
      yield [mix(from, to, segment / count), mix(from, to, (segment + 1) / count)];
  }
}
