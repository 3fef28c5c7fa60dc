import { nameOf } from '../../../rules/names.ts';
import { sourcesOf } from '../../../rules/react/bearing.ts';
import type { Extent, Source } from '../../../rules/react/rule.ts';
import { Firing } from '../../../rules/react/sources.ts';
import { contextOf } from '../../../rules/stage.ts';
import type { Body } from '../../../space/collision/body.ts';
import { boxAround, grow } from '../../../space/math/box.ts';
import {
  UP,
  addScaled,
  cross,
  distance,
  length,
  normalise,
  scale,
  subtract,
  vec,
  type Vec,
} from '../../../space/math/vector.ts';
import type { Space } from '../../../space/space.ts';
import { boxEdges, circle, hullEdges } from '../../drawing/figures.ts';
import { RANKS } from '../../drawing/labels.ts';
import { colourOfStimulus } from '../../drawing/palette.ts';
import type { Pen } from '../../drawing/pen.ts';
import { figure } from '../../wording.ts';
import type { Layer, Scene } from './layer.ts';

/** Metres. Further off, a reach is drawn but not named. */
const NAMED_WITHIN = 5;
/** m/s. */
const AT_REST = 0.3;
const [EAST, SOUTH] = [vec(1, 0, 0), vec(0, 0, 1)];

interface Reach {
  readonly body: Body;
  readonly source: Source;
}

/** The sources near by that have an extent, and whose `if` holds now. */
export function reachesIn({ game, nearby }: Pick<Scene, 'game' | 'nearby'>): Reach[] {
  return nearby.flatMap((body) =>
    sourcesOf(game, body.entity)
      .filter(
        ({ rule }) => rule.propagation.extent.kind !== 'none' && (rule.test?.(contextOf(game, body.entity)) ?? true),
      )
      .map(({ rule }) => ({ body, source: rule })),
  );
}

export function reachLayer(scene: Scene): Layer {
  return {
    name: 'reach',
    group: 'stimuli',
    colour: '#ffb27a',
    onByDefault: true,
    count: () => reachesIn(scene).length,
    draw: (pen) => reachesIn(scene).forEach((reach) => drawReach(pen, scene, reach)),
  };
}

function drawReach(pen: Pen, scene: Scene, reach: Reach): void {
  const { game, inspected } = scene;
  const { body, source } = reach;
  const { extent } = source.propagation;
  const chosen = body.entity === inspected;
  const spent = isSpent(scene, reach);
  const colour = colourOfStimulus(game.world, source.stimulus);
  const lines = outlineOf(extent, body, game.space, pen.lens.eye);
  // His own body is all round the eye, where its outline would only be in the way.
  if (body.entity === game.player && extent.kind === 'body') return;
  // Every loose prop would strike by its speed. At rest they would only box up the furniture.
  if (!chosen && source.propagation.touch?.needsSpeed && length(game.velocityOf(body.entity)) < AT_REST) return;
  pen.lines(lines, {
    colour,
    strength: chosen ? 0.95 : spent ? 0.45 : 0.75,
    behind: chosen ? 0.35 : 0.15,
    dashed: spent,
    width: 1,
  });
  if (!chosen && distance(pen.lens.eye, body.middle) > NAMED_WITHIN) return;
  const title = `${nameOf(game.world, source.stimulus)} ${figure(source.intensity(contextOf(game, body.entity)))}`;
  const detail = extent.kind === 'sphere' ? `within ${figure(extent.radius)} m` : `by ${source.via}`;
  const places = lines.flat().toSorted((a, b) => b.y - a.y);
  pen.label(places, { title, detail }, { colour }, chosen ? RANKS.feature : RANKS.scenery);
}

function isSpent({ game }: Scene, { body, source }: Reach): boolean {
  const firings = game.world.links(Firing);
  const firing = firings.from(body.entity).find((link) => firings.get(link, Firing.rule) === source.key);
  if (firing === undefined) return false;
  return (
    firings.get(firing, Firing.fired) >= source.firings ||
    (firings.get(firing, Firing.due) < 0 && !source.propagation.touch)
  );
}

function outlineOf(extent: Extent, body: Body, space: Space, eye: Vec): Vec[][] {
  if (extent.kind === 'sphere') return sphere(body.middle, extent.radius, eye);
  if (extent.kind === 'box') return boxEdges(boxAround(body.middle, scale(extent.size, 0.5)));
  if (extent.kind !== 'room') return body.hull ? hullEdges(body.hull) : [];
  const room = space.roomOf(body.entity);
  return room ? boxEdges(grow(room.box, -0.05)) : [];
}

/** The equator and, from outside, the rim as the eye sees it. From inside there is no rim, so two meridians stand in. */
function sphere(centre: Vec, radius: number, eye: Vec): Vec[][] {
  const equator = circle(centre, radius, EAST, SOUTH);
  const metres = distance(eye, centre);
  if (metres <= radius) return [equator, circle(centre, radius, EAST, UP), circle(centre, radius, SOUTH, UP)];
  const toEye = normalise(subtract(eye, centre));
  const level = cross(toEye, UP);
  const across = length(level) > 0.01 ? normalise(level) : EAST;
  const share = radius / metres;
  return [
    equator,
    circle(
      addScaled(centre, toEye, radius * share),
      radius * Math.sqrt(1 - share * share),
      across,
      cross(across, toEye),
    ),
  ];
}
