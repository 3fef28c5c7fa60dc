import type { Delivery } from '../../../rules/record.ts';
import { formatArrival } from '../../../rules/why.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { toTicks } from '../../../space/math/time.ts';
import { distance, type Vec } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY, type LabelText } from '../../drawing/labels.ts';
import { TOOL_COLOURS, colourOfStimulus } from '../../drawing/palette.ts';
import type { Pen, PenStyle } from '../../drawing/pen.ts';
import { pointOnPolyline, polylineLength, slicePolyline } from '../../drawing/polylines.ts';
import { passesFilter } from '../../filter.ts';
import { joinWithDots } from '../../format.ts';
import { TRAVEL_TICKS, ticksUntilFaded, type DeliveryStream } from '../delivery-streams.ts';
import type { OverlayFrame, OverlayLayer } from './layer.ts';

const FADE_TICKS = toTicks(1.5);
/** Ticks between two sparks that travel along the same line. */
const SPARK_TICKS = toTicks(1.1);
/** A stream with this many deliveries is routine, so it is drawn fainter and its label has a lower priority. */
const ROUTINE_COUNT = 4;
const MAX_DRAWN = 120;
/** Length in metres below which a delivery is drawn as a point. */
const MIN_LINE_LENGTH = 0.15;

/** Builds two layers: one for the deliveries that arrived, and one for those that were blocked. */
export function deliveryLayers(frame: OverlayFrame): OverlayLayer[] {
  const live = frame.streams.live().filter(({ latest }) => passesFilter(frame.game.world, frame.filter, latest));
  const layer = (name: string, colour: string, streams: readonly DeliveryStream[]): OverlayLayer => ({
    name,
    group: 'stimuli',
    colour,
    onByDefault: true,
    count: () => streams.length,
    draw: (pen) => streams.slice(-MAX_DRAWN).forEach((stream) => drawStream(pen, frame, stream)),
  });
  return [
    layer(
      'deliveries',
      '#7fd0ff',
      live.filter(({ latest }) => !latest.blocked),
    ),
    layer(
      'blocked',
      TOOL_COLOURS.blocked,
      live.filter(({ latest }) => latest.blocked),
    ),
  ];
}

/** The polyline that a delivery travelled, cut off where it was blocked. */
export function deliveryPolyline({ path, from, to, blocked }: Delivery): Vec[] {
  const whole = path?.length ? [...path] : [from, to].filter((end) => end !== undefined);
  const stop = blocked?.at;
  if (!stop) return whole;
  const detour = (leg: number): number =>
    distance(whole[leg], stop) + distance(stop, whole[leg + 1]) - distance(whole[leg], whole[leg + 1]);
  const legs = whole.slice(1).map((_, leg) => leg);
  const stopped = legs.toSorted((a, b) => detour(a) - detour(b)).at(0) ?? 0;
  return [...whole.slice(0, stopped + 1), stop];
}

export function streamLabel({ game }: Pick<OverlayFrame, 'game'>, { latest, count }: DeliveryStream): LabelText {
  const { blocked, note, path, receiverName } = latest;
  // A delivery with a path around corners often ends out of sight, so its label names the receiver.
  const receiverText = blocked ? `not to ${receiverName}: ${blocked.reason}` : path && `to ${receiverName}`;
  return {
    title: formatArrival(game.world, latest),
    detail: joinWithDots(receiverText, note, count > 1 && `×${count}`),
  };
}

function drawStream(pen: Pen, frame: OverlayFrame, stream: DeliveryStream): void {
  const { latest, count, since } = stream;
  const age = frame.now - since;
  const path = deliveryPolyline(latest);
  const end = path.at(-1);
  if (age < 0 || !end) return;
  const isInspected = latest.receiver === frame.inspected || latest.source === frame.inspected;
  const travels = polylineLength(path) >= MIN_LINE_LENGTH;
  const routine = count >= ROUTINE_COUNT && !isInspected;
  const strength = clamp(ticksUntilFaded(stream, frame.game.tick) / FADE_TICKS, 0, 1) * (routine ? 0.7 : 1);
  const style: PenStyle = {
    colour: colourOfStimulus(frame.game.world, latest.stimulus),
    strength,
    behind: routine || !travels ? 0.2 : 0.5,
    width: 1.5,
  };
  const arrived = Math.min(1, age / TRAVEL_TICKS);
  const spark = (age % SPARK_TICKS) / TRAVEL_TICKS;

  if (travels) {
    const bends = latest.blocked ? [] : path.slice(1, -1);
    const width = bends.length > 0 ? 2.5 : 1.5;
    pen.line(slicePolyline(path, 0, arrived), { ...style, width, strength: strength * 0.8, dashed: !!latest.blocked });
    if (arrived === 1) for (const bend of bends) pen.glyph(bend, 'ring', 4, style);
    pen.glyph(path[0], 'ring', 2.5, style);
    if (spark < 1) {
      pen.line(slicePolyline(path, Math.max(0, spark - 0.2), spark), { ...style, width: 3 });
      pen.glyph(pointOnPolyline(path, spark), 'dot', 3, style);
    }
  }
  if (arrived === 1 && latest.blocked) {
    pen.glyph(end, 'cross', 4.5, { ...style, colour: TOOL_COLOURS.blocked, width: 2 });
    if (latest.to) pen.line([end, latest.to], { ...style, strength: strength * 0.35, width: 1, dashed: true });
  } else if (arrived === 1) {
    pen.glyph(end, 'dot', 2.5, style);
    if (spark >= 1 && spark < 2)
      pen.glyph(end, 'ring', 4 + 14 * (spark - 1), { ...style, strength: strength * (2 - spark) });
  }
  // A delivery to the player ends below the camera, so the label needs fallback positions further back. On a path with
  // bends the label goes at the source, where it hides no corner.
  const fractions = latest.blocked ? [1, 0.6, 0.3, 0] : path.length > 2 ? [0, 1, 0.6, 0.3] : [0.6, 1, 0.3, 0];
  const places = fractions.map((fraction) => pointOnPolyline(path, fraction));
  pen.label(
    places,
    streamLabel(frame, stream),
    style,
    isInspected ? LABEL_PRIORITY.inspected : routine ? LABEL_PRIORITY.routine : LABEL_PRIORITY.recent,
  );
}
