import { isMadeOfCells } from '../../../game/fluids/matter.ts';
import { nameOf } from '../../../rules/names.ts';
import { sourcesOf } from '../../../rules/react/held-rules.ts';
import { reachFromRegion } from '../../../rules/react/regions.ts';
import type { Extent, Source } from '../../../rules/react/rule.ts';
import { Firing } from '../../../rules/react/sources.ts';
import type { Body } from '../../../space/collision/body.ts';
import { boxAround, expandBox } from '../../../space/math/box.ts';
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
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { colourOfStimulus } from '../../drawing/palette.ts';
import type { Pen } from '../../drawing/pen.ts';
import { boxEdges, circlePoints, extrusionEdges, hullEdges } from '../../drawing/polylines.ts';
import { formatShortNumber } from '../../format.ts';
import { regionOutline } from '../region-shapes.ts';
import type { OverlayFrame, OverlayLayer } from './layer.ts';

/** Distance in metres within which a reach gets a label. */
const LABEL_DISTANCE = 5;
/** Speed in m/s below which a body counts as at rest. */
const AT_REST = 0.3;
const [EAST, SOUTH] = [vec(1, 0, 0), vec(0, 0, 1)];

interface Reach {
  readonly body: Body;
  readonly source: Source;
}

/** The nearby sources that have an extent, and whose `if` is true now. */
export function reachesIn({ game, nearby }: Pick<OverlayFrame, 'game' | 'nearby'>): Reach[] {
  return nearby.flatMap((body) =>
    sourcesOf(game, body.entity)
      .filter(
        ({ rule }) => rule.propagation.extent.kind !== 'none' && (rule.test?.(game.contextFor(body.entity)) ?? true),
      )
      .map(({ rule }) => ({ body, source: rule })),
  );
}

/** Builds the layer that outlines the volume that each source reaches. */
export function reachLayer(frame: OverlayFrame): OverlayLayer {
  return {
    name: 'reach',
    group: 'stimuli',
    colour: '#ffb27a',
    onByDefault: true,
    count: () => reachesIn(frame).length,
    draw: (pen) => reachesIn(frame).forEach((reach) => drawReach(pen, frame, reach)),
  };
}

function drawReach(pen: Pen, frame: OverlayFrame, reach: Reach): void {
  const { game, inspected } = frame;
  const { body, source } = reach;
  const { extent } = source.propagation;
  const isInspected = body.entity === inspected;
  const spent = isSpent(frame, reach);
  const colour = colourOfStimulus(game.world, source.stimulus);
  const region = game.space.fields.regionOf(body.entity);
  // One fire is many regions with several sources each, whose outlines would hide it.
  if (isMadeOfCells(game.world, body.entity) && !(region && isInspected)) return;
  const lines =
    region && (extent.kind === 'sphere' || extent.kind === 'body')
      ? regionOutline(region, extent.kind === 'sphere' ? reachFromRegion(game.world, body.entity, extent.radius) : 0)
      : outlineOf(extent, body, game.space, pen.projection.eye);
  // The player's body surrounds the camera, so its outline would only be in the way.
  if (body.entity === game.player && extent.kind === 'body') return;
  // Every loose prop has a source that needs speed. Drawing those at rest would put a box around all the furniture.
  if (!isInspected && source.propagation.touch?.needsSpeed && length(game.velocityOf(body.entity)) < AT_REST) return;
  pen.lines(lines, {
    colour,
    strength: isInspected ? 0.95 : spent ? 0.45 : 0.75,
    behind: isInspected ? 0.35 : 0.15,
    dashed: spent,
    width: 1,
  });
  if (!isInspected && distance(pen.projection.eye, body.middle) > LABEL_DISTANCE) return;
  const title = `${nameOf(game.world, source.stimulus)} ${formatShortNumber(source.intensity(game.contextFor(body.entity)))}`;
  const detail = extent.kind === 'sphere' ? `within ${formatShortNumber(extent.radius)} m` : `by ${source.via}`;
  const places = lines.flat().toSorted((a, b) => b.y - a.y);
  pen.label(places, { title, detail }, { colour }, isInspected ? LABEL_PRIORITY.feature : LABEL_PRIORITY.scenery);
}

function isSpent({ game }: OverlayFrame, { body, source }: Reach): boolean {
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
  return room ? extrusionEdges(room.outline, expandBox(room.bounds, -0.05)) : [];
}

/** Returns a sphere's equator and its silhouette. From inside there is no silhouette, so two meridians replace it. */
function sphere(centre: Vec, radius: number, eye: Vec): Vec[][] {
  const equator = circlePoints(centre, radius, EAST, SOUTH);
  const metres = distance(eye, centre);
  if (metres <= radius)
    return [equator, circlePoints(centre, radius, EAST, UP), circlePoints(centre, radius, SOUTH, UP)];
  const toEye = normalise(subtract(eye, centre));
  const level = cross(toEye, UP);
  const across = length(level) > 0.01 ? normalise(level) : EAST;
  const fraction = radius / metres;
  return [
    equator,
    circlePoints(
      addScaled(centre, toEye, radius * fraction),
      radius * Math.sqrt(1 - fraction * fraction),
      across,
      cross(across, toEye),
    ),
  ];
}
