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
/** From one spark's start to the next on the same line. */
const SPARK_TICKS = toTicks(1.1);
/** A stream this long is routine, and gives way to news. */
const ROUTINE_COUNT = 4;
const MAX_DRAWN = 120;
/** Metres. */
const SHORTEST_LINE = 0.15;

export function deliveryLayers(scene: Scene): Layer[] {
  const live = scene.traffic.live().filter(({ latest }) => passes(scene.game.world, scene.filter, latest));
  const layer = (name: string, colour: string, streams: readonly Stream[]): Layer => ({
    name,
    group: 'stimuli',
    colour,
    onByDefault: true,
    count: () => streams.length,
    draw: (pen) => streams.slice(-MAX_DRAWN).forEach((stream) => drawStream(pen, scene, stream)),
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

/** The way that it went, as far as it got. */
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
  // One that goes round corners often ends out of sight.
  const whom = blocked ? `not to ${receiverName}: ${blocked.reason}` : path && `to ${receiverName}`;
  return { title: tellArrival(game.world, latest), detail: dotted(whom, note, count > 1 && `×${count}`) };
}

function drawStream(pen: Pen, scene: Scene, stream: Stream): void {
  const { latest, count, since } = stream;
  const age = scene.now - since;
  const way = wayOf(latest);
  const end = way.at(-1);
  if (age < 0 || !end) return;
  const chosen = latest.receiver === scene.inspected || latest.source === scene.inspected;
  const travels = lengthOf(way) >= SHORTEST_LINE;
  const routine = count >= ROUTINE_COUNT && !chosen;
  const strength = clamp(lifeLeft(stream, scene.game.tick) / FADE_TICKS, 0, 1) * (routine ? 0.7 : 1);
  const ink: Ink = {
    colour: colourOfStimulus(scene.game.world, latest.stimulus),
    strength,
    behind: routine || !travels ? 0.2 : 0.5,
    width: 1.5,
  };
  const arrived = Math.min(1, age / TRAVEL_TICKS);
  const spark = (age % SPARK_TICKS) / TRAVEL_TICKS;

  if (travels) {
    const bends = latest.blocked ? [] : way.slice(1, -1);
    const width = bends.length > 0 ? 2.5 : 1.5;
    pen.line(stretchOf(way, 0, arrived), { ...ink, width, strength: strength * 0.8, dashed: !!latest.blocked });
    if (arrived === 1) for (const bend of bends) pen.glyph(bend, 'ring', 4, ink);
    pen.glyph(way[0], 'ring', 2.5, ink);
    if (spark < 1) {
      pen.line(stretchOf(way, Math.max(0, spark - 0.2), spark), { ...ink, width: 3 });
      pen.glyph(pointOn(way, spark), 'dot', 3, ink);
    }
  }
  if (arrived === 1 && latest.blocked) {
    pen.glyph(end, 'cross', 4.5, { ...ink, colour: INK.blocked, width: 2 });
    if (latest.to) pen.line([end, latest.to], { ...ink, strength: strength * 0.35, width: 1, dashed: true });
  } else if (arrived === 1) {
    pen.glyph(end, 'dot', 2.5, ink);
    if (spark >= 1 && spark < 2)
      pen.glyph(end, 'ring', 4 + 14 * (spark - 1), { ...ink, strength: strength * (2 - spark) });
  }
  // What comes to the player ends under his eyes, so the label may have to stand further back.
  // On a way that bends it stands at the source, where it hides no corner.
  const shares = latest.blocked ? [1, 0.6, 0.3, 0] : way.length > 2 ? [0, 1, 0.6, 0.3] : [0.6, 1, 0.3, 0];
  const places = shares.map((share) => pointOn(way, share));
  pen.label(places, wordingOf(scene, stream), ink, chosen ? RANKS.inspected : routine ? RANKS.routine : RANKS.news);
}
