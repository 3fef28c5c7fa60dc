import type { ScreenPoint } from './projector.ts';

/** Resizes a canvas to the window, clears it, and returns its context scaled to CSS pixels. */
export function resetCanvas(canvas: HTMLCanvasElement | null): CanvasRenderingContext2D | undefined {
  const context = canvas?.getContext('2d');
  if (!canvas || !context) return undefined;
  const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, innerWidth, innerHeight);
  return context;
}

export function polyline(screenPoints: readonly ScreenPoint[], path = new Path2D()): Path2D {
  screenPoints.forEach(({ x, y }, index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
  return path;
}
