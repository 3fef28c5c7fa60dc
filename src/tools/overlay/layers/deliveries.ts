import type { Delivery } from '../../../rules/record.ts';
import { tellArrival } from '../../../rules/why.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { toTicks } from '../../../space/math/time.ts';
import { distance, type Vec } from '../../../space/math/vector.ts';
import { lengthOf, pointOn, stretchOf } from '../../drawing/figures.ts';
import { RANKS, type Wording } from '../../drawing/labels.ts';
import { INK, colourOfStimulus } from '../../drawing/palette.ts';
import type { Ink, Pen } from '../../drawing/pen.ts';
import { passes } from '../../filter.ts';
import { dotted } from '../../wording.ts';
import { TRAVEL_TICKS, lifeLeft, type Stream } from '../traffic.ts';
import type { Layer, Scene } from './layer.ts';

const FADE_TICKS = toTicks(1.5);
/** Ticks between two sparks that travel along the same line. */
const SPARK_TICKS = toTicks(1.1);
/** A stream with this many deliveries is routine, so it is drawn fainter and its label has a lower priority. */
const ROUTINE_COUNT = 4;
const MAX_DRAWN = 120;
/** Length in metres below which a delivery is drawn as a point. */
const MIN_LINE_LENGTH = 0.15;

/** Builds two layers: one for the deliveries that arrived, and one for those that were blocked. */
export function deliveryLayers(frame: Scene): Layer[] {
  const live = frame.traffic.live().filter(({ latest }) => passes(frame.game.world, frame.filter, latest));
  const layer = (name: string, colour: string, streams: readonly Stream[]): Layer => ({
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
      INK.blocked,
      live.filter(({ latest }) => latest.blocked),
    ),
  ];
}

/** The polyline that a delivery travelled, cut off where it was blocked. */
export function wayOf({ path, from, to, blocked }: Delivery): Vec[] {
  const whole = path?.length ? [...path] : [from, to].filter((end) => end !== undefined);
  const stop = blocked?.at;
  if (!stop) return whole;
  const detour = (leg: number): number =>
    distance(whole[leg], stop) + distance(stop, whole[leg + 1]) - distance(whole[leg], whole[leg + 1]);
  const legs = whole.slice(1).map((_, leg) => leg);
  const stopped = legs.toSorted((a, b) => detour(a) - detour(b)).at(0) ?? 0;
  return [...whole.slice(0, stopped + 1), stop];
}

export function wordingOf({ game }: Pick<Scene, 'game'>, { latest, count }: Stream): Wording {
  const { blocked, note, path, receiverName } = latest;
  // A delivery with a path around corners often ends out of sight, so its label names the receiver.
  const receiverText = blocked ? `not to ${receiverName}: ${blocked.reason}` : path && `to ${receiverName}`;
  return { title: tellArrival(game.world, latest), detail: dotted(receiverText, note, count > 1 && `×${count}`) };
}

function drawStream(pen: Pen, frame: Scene, stream: Stream): void {
  const { latest, count, since } = stream;
  const age = frame.now - since;
  const path = wayOf(latest);
  const end = path.at(-1);
  if (age < 0 || !end) return;
  const isInspected = latest.receiver === frame.inspected || latest.source === frame.inspected;
  const travels = lengthOf(path) >= MIN_LINE_LENGTH;
  const routine = count >= ROUTINE_COUNT && !isInspected;
  const strength = clamp(lifeLeft(stream, frame.game.tick) / FADE_TICKS, 0, 1) * (routine ? 0.7 : 1);
  const style: Ink = {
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
    pen.line(stretchOf(path, 0, arrived), { ...style, width, strength: strength * 0.8, dashed: !!latest.blocked });
    if (arrived === 1) for (const bend of bends) pen.glyph(bend, 'ring', 4, style);
    pen.glyph(path[0], 'ring', 2.5, style);
    if (spark < 1) {
      pen.line(stretchOf(path, Math.max(0, spark - 0.2), spark), { ...style, width: 3 });
      pen.glyph(pointOn(path, spark), 'dot', 3, style);
    }
  }
  if (arrived === 1 && latest.blocked) {
    pen.glyph(end, 'cross', 4.5, { ...style, colour: INK.blocked, width: 2 });
    if (latest.to) pen.line([end, latest.to], { ...style, strength: strength * 0.35, width: 1, dashed: true });
  } else if (arrived === 1) {
    pen.glyph(end, 'dot', 2.5, style);
    if (spark >= 1 && spark < 2)
      pen.glyph(end, 'ring', 4 + 14 * (spark - 1), { ...style, strength: strength * (2 - spark) });
  }
  // A delivery to the player ends below the camera, so the label needs fallback positions further back. On a path with
  // bends the label goes at the source, where it hides no corner.
  const fractions = latest.blocked ? [1, 0.6, 0.3, 0] : path.length > 2 ? [0, 1, 0.6, 0.3] : [0.6, 1, 0.3, 0];
  const places = fractions.map((fraction) => pointOn(path, fraction));
  pen.label(
    places,
    wordingOf(frame, stream),
    style,
    isInspected ? RANKS.inspected : routine ? RANKS.routine : RANKS.news,
  );
}
