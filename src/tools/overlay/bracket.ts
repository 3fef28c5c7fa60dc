import type { Body } from '../../space/collision/body.ts';
import type { Region } from '../../space/fields/field.ts';
import { mix } from '../../space/math/vector.ts';
import { TOOL_COLOURS } from '../drawing/palette.ts';
import type { Pen } from '../drawing/pen.ts';
import { orientedBoxEdges } from '../drawing/polylines.ts';
import { regionOutline } from './region-shapes.ts';

/** Draws brackets at the corners of the inspected body, or the outline of its region if it has one. */
export function drawBrackets(pen: Pen, { hull, middle }: Body, region: Region | undefined): void {
  const style = { colour: TOOL_COLOURS.plain, behind: 0.6, width: 1.5 };
  if (region) return pen.lines(regionOutline(region), style);
  if (!hull) return pen.glyph(middle, 'ring', 12, style);
  const ends = orientedBoxEdges(hull).flatMap(([from, to]) => [
    [from, mix(from, to, 0.18)],
    [to, mix(to, from, 0.18)],
  ]);
  pen.lines(ends, style);
}
