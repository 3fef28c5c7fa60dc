import { typeOf, type Entity, type ReadonlyWorld } from '../../../ecs/index.ts';
import { nameOf } from '../../../rules/names.ts';
import { Controls, Gate, Pending } from '../../../rules/traps/properties.ts';
import type { Body } from '../../../space/collision/body.ts';
import { TICK } from '../../../space/math/time.ts';
import { distance } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { needsMarker } from '../../drawing/needs-marker.ts';
import { TOOL_COLOURS } from '../../drawing/palette.ts';
import type { Pen } from '../../drawing/pen.ts';
import { hullEdges } from '../../drawing/polylines.ts';
import type { OverlayFrame, OverlayLayer } from './layer.ts';

/** Distance in metres within which a marker gets a label. */
const LABEL_DISTANCE = 10;

/** Builds the layer that marks invisible entities, such as gates, triggers and waypoints. */
export function markerLayer(frame: OverlayFrame): OverlayLayer {
  const unseen = frame.nearby.filter((body) => needsMarker(frame.game.world, body));
  return {
    name: 'unseen things',
    group: 'stimuli',
    colour: TOOL_COLOURS.idle,
    onByDefault: true,
    count: () => unseen.length,
    draw: (pen) => unseen.forEach((body) => drawMarker(pen, frame, body)),
  };
}

/** Describes a marker: its type, how many of a gate's inputs are on, and its next delayed signal. */
export function markerStateText(world: ReadonlyWorld, entity: Entity, tick: number): string {
  const [controls, pending] = [world.links(Controls), world.links(Pending)];
  const parts = [nameOf(world, typeOf(world, entity))];
  if (world.has(entity, Gate)) {
    const inputs = controls.to(entity).map((link) => controls.get(link, Controls.on));
    parts.push(`${inputs.filter(Boolean).length} of ${inputs.length} on`);
  }
  const next = pending.firstFrom(entity);
  if (next) {
    const seconds = Math.max(0, pending.get(next, Pending.due) - tick) * TICK;
    parts.push(`${pending.get(next, Pending.state) ? 'on' : 'off'} in ${seconds.toFixed(1)} s`);
  }
  return parts.join(' · ');
}

function drawMarker(pen: Pen, { game, inspected }: OverlayFrame, { entity, middle, hull }: Body): void {
  const { world, tick } = game;
  const controls = world.links(Controls);
  const outputs = controls.from(entity);
  const on = outputs.some((link) => controls.get(link, Controls.on));
  const wired = outputs.some((link) => controls.destination(link) !== entity);
  const isInspected = entity === inspected;
  const style = {
    colour: on ? TOOL_COLOURS.live : TOOL_COLOURS.idle,
    behind: isInspected ? 0.8 : wired ? 0.4 : 0.15,
    width: 1.5,
  };
  // Seen from inside, a volume's edges are only stray lines across the screen, so they are skipped.
  if (hull && (isInspected || (wired && !hull.contains(pen.projection.eye)))) {
    pen.lines(hullEdges(hull), { colour: style.colour, strength: isInspected ? 0.9 : 0.4, width: 1, dashed: true });
  }
  pen.glyph(middle, on ? 'fullDiamond' : 'diamond', wired ? 7 : 4.5, style);
  if (!isInspected && distance(pen.projection.eye, middle) > LABEL_DISTANCE) return;
  const labelText = { title: nameOf(world, entity), detail: markerStateText(world, entity, tick) };
  pen.label(
    [middle],
    labelText,
    style,
    isInspected ? LABEL_PRIORITY.inspected : wired ? LABEL_PRIORITY.feature : LABEL_PRIORITY.scenery,
  );
}
