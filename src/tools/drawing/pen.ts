import { distance, mix, type Vec } from '../../space/math/vector.ts';
import { polyline } from './canvas.ts';
import { stretchOf } from './figures.ts';
import type { Label, Wording } from './labels.ts';
import type { Projection, Spot } from './lens.ts';
import { INK } from './palette.ts';

export interface Ink {
  readonly colour: string;
  /** From 0 to 1, before distance and walls take their share. */
  readonly strength?: number;
  /** What is left of it behind a wall. */
  readonly behind?: number;
  /** Pixels. */
  readonly width?: number;
  readonly dashed?: boolean;
}

type Glyph = 'dot' | 'ring' | 'cross' | 'diamond' | 'fullDiamond';

const BEHIND = 0.22;
const FAINTEST = 0.04;
/** A label fainter than this could not be read, and is left out. */
const FAINTEST_LABEL = 0.3;
/** Metres. A line is shaded in pieces this long, so that it dims where it passes behind a wall. */
const PIECE = 0.6;
const MAX_PIECES = 60;
const SHADES = 16;

/** Draws shapes of the world on a flat canvas, fading them with distance and dimming them behind walls. */
export class Pen {
  readonly labels: Label[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly lens: Projection,
  ) {}

  line(points: readonly Vec[], ink: Ink): void {
    this.lines([points], ink);
  }

  lines(lines: readonly (readonly Vec[])[], ink: Ink): void {
    const shades = new Map<number, Path2D>();
    for (const points of lines) {
      let last: Path2D | undefined;
      for (const [from, to] of piecesOf(points)) {
        const spots = this.lens.outline([from, to]);
        const path = spots.length === 2 ? this.shade(shades, mix(from, to, 0.5), ink) : undefined;
        // Pieces of one shade are joined, which keeps dashes even.
        if (path !== last) path?.moveTo(spots[0].x, spots[0].y);
        path?.lineTo(spots[1].x, spots[1].y);
        last = path;
      }
    }
    for (const [alpha, path] of shades) this.stroke(path, alpha, ink);
  }

  /** A rectangle of the screen, between two corners. */
  band(from: Spot, to: Spot, ink: Ink): void {
    this.stroke(new Path2D(`M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z`), ink.strength ?? 1, {
      ...ink,
      dashed: true,
    });
  }

  /** Fills small convex polygons. */
  patches(polygons: readonly (readonly Vec[])[], ink: Ink, opacity: number): void {
    const shades = new Map<number, Path2D>();
    for (const polygon of polygons) {
      const spots = this.lens.outline(polygon);
      const path = spots.length > 2 && this.shade(shades, mix(polygon[0], polygon[polygon.length >> 1], 0.5), ink);
      if (path) polyline(spots, path);
    }
    this.context.fillStyle = ink.colour;
    for (const [alpha, path] of shades) {
      this.context.globalAlpha = alpha * opacity;
      this.context.fill(path);
    }
  }

  /** A head that points along a path, a share of the way down it. */
  arrow(path: readonly Vec[], share: number, ink: Ink): void {
    const stretch = stretchOf(path, share - 0.005, share);
    const [back, tip] = stretch.slice(-2).map((point) => this.lens.spot(point));
    if (!back || !tip) return;
    const angle = Math.atan2(tip.y - back.y, tip.x - back.x);
    const barb = (turn: number): Spot => ({
      x: tip.x - 7 * Math.cos(angle + turn),
      y: tip.y - 7 * Math.sin(angle + turn),
    });
    const head = polyline([barb(0.55), tip, barb(-0.55)]);
    this.stroke(head, this.alphaAt(stretch[0], ink), { ...ink, dashed: false });
  }

  /** @param size Pixels from its middle to its edge. */
  glyph(at: Vec, glyph: Glyph, size: number, ink: Ink): void {
    const spot = this.lens.spot(at);
    const alpha = spot ? this.alphaAt(at, ink) : 0;
    if (!spot || alpha < FAINTEST) return;
    const path = new Path2D();
    const { x, y } = spot;
    if (glyph === 'dot' || glyph === 'ring') path.arc(x, y, size, 0, 2 * Math.PI);
    else if (glyph === 'cross')
      path.addPath(
        new Path2D(`M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`),
      );
    else path.addPath(new Path2D(`M${x} ${y - size}l${size} ${size} ${-size} ${size} ${-size} ${-size}z`));
    this.stroke(path, alpha, { ...ink, dashed: false });
    if (glyph === 'ring' || glyph === 'cross') return;
    this.context.fillStyle = glyph === 'diamond' ? INK.shade : ink.colour;
    this.context.fill(path);
    this.context.stroke(path);
  }

  /**
   * Asks for a label at the first of the places that is on the screen.
   * @param rank Whole numbers. Among labels of one rank, the better seen comes first.
   */
  label(places: readonly Vec[], wording: Wording, ink: Ink, rank: number): void {
    for (const at of places) {
      const spot = this.lens.spot(at);
      const alpha = spot ? this.alphaAt(at, ink) : 0;
      if (!spot || alpha < FAINTEST_LABEL) continue;
      const closeness = 1 / (1 + distance(this.lens.eye, at));
      this.labels.push({
        ...wording,
        spot,
        colour: ink.colour,
        alpha: Math.min(1, 0.25 + alpha),
        rank: rank + alpha * closeness,
      });
      return;
    }
  }

  private alphaAt(point: Vec, { strength = 1, behind = BEHIND }: Ink): number {
    const alpha = strength * this.lens.nearness(point);
    return alpha >= FAINTEST && behind < 1 && this.lens.hides(point) ? alpha * behind : alpha;
  }

  /** The path that gathers all that is about as strong as the ink is at this point. */
  private shade(shades: Map<number, Path2D>, point: Vec, ink: Ink): Path2D | undefined {
    const alpha = Math.round(this.alphaAt(point, ink) * SHADES) / SHADES;
    if (alpha > 0 && !shades.has(alpha)) shades.set(alpha, new Path2D());
    return shades.get(alpha);
  }

  private stroke(path: Path2D, alpha: number, { colour, width = 1.25, dashed }: Ink): void {
    const { context } = this;
    context.lineCap = dashed ? 'butt' : 'round';
    context.lineJoin = 'round';
    context.setLineDash(dashed ? [5, 4] : []);
    // A dark rim keeps the line clear against a flame or the moon.
    for (const [style, rim, share] of [
      [INK.shade, 2, 0.45],
      [colour, 0, 1],
    ] as const) {
      context.strokeStyle = style;
      context.lineWidth = width + rim;
      context.globalAlpha = alpha * share;
      context.stroke(path);
    }
  }
}

function* piecesOf(points: readonly Vec[]): Generator<readonly [Vec, Vec]> {
  for (let index = 1; index < points.length; index++) {
    const [from, to] = [points[index - 1], points[index]];
    const count = Math.min(MAX_PIECES, Math.ceil(distance(from, to) / PIECE));
    for (let piece = 0; piece < count; piece++)
      yield [mix(from, to, piece / count), mix(from, to, (piece + 1) / count)];
  }
}
