import { Id, isType, type Flavor, type Link } from '../../../ecs/index.ts';
import { isMadeOfCells } from '../../../game/fluids/matter.ts';
import { nameOf, nameOfKey } from '../../../rules/names.ts';
import { Controls } from '../../../rules/traps/properties.ts';
import { distance, mix, type Vec } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { TOOL_COLOURS, colourOfName } from '../../drawing/palette.ts';
import type { Pen, PenStyle } from '../../drawing/pen.ts';
import type { OverlayFrame, OverlayLayer } from './layer.ts';

/** Distances in metres: how near a link with no line must be to get a label, and the spacing of arrows on a wire. */
const LABEL_DISTANCE = 6;
const ARROW_SPACING = 1.2;
const MAX_ARROWS = 16;
/** The speed of the arrows on a live wire, in metres per tick. */
const ARROW_SPEED = 0.02;

/** Builds one layer for each flavor that currently has links. */
export function linkLayers(frame: OverlayFrame): OverlayLayer[] {
  const { world } = frame.game;
  return world.flavors.flatMap((flavor): OverlayLayer[] => {
    const links = world.links(flavor);
    const all = links.all();
    if (all.length === 0) return [];
    const name = nameOfKey(flavor.name);
    const colour = colourOfName(name);
    const joinsInstances = (link: Link): boolean => !isType(links.source(link)) && !isType(links.destination(link));
    const shown = !flavor.internal && all.some(joinsInstances);
    const draw = (pen: Pen): void => all.forEach((link) => drawLink(pen, frame, flavor, link, colour));
    return [
      { name, group: shown ? 'links' : 'engine links', colour, onByDefault: shown, count: () => all.length, draw },
    ];
  });
}

function drawLink(pen: Pen, frame: OverlayFrame, flavor: Flavor, link: Link, colour: string): void {
  const { world, space, player } = frame.game;
  const links = world.links(flavor);
  const [source, destination] = [links.source(link), links.destination(link)];
  const [from, to] = [space.bodies.of(source)?.middle, space.bodies.of(destination)?.middle];
  const isInspected = source === frame.inspected || destination === frame.inspected;
  const title = nameOfKey(flavor.name);
  // Each part of a spill or a fire has a copy of its links.
  const isPart = isMadeOfCells(world, source) && !world.has(source, Id);
  if (!from || (isPart && !isInspected)) return;
  if (!to || source === destination) {
    // A type or a carried entity has no position to draw a line to, so the source gets a label instead.
    const wanted = source !== player && (isInspected || distance(pen.projection.eye, from) < LABEL_DISTANCE);
    if (wanted)
      pen.label([from], { title, detail: `→ ${nameOf(world, destination)}` }, { colour }, LABEL_PRIORITY.scenery);
    return;
  }

  const style: PenStyle = {
    colour,
    strength: isInspected ? 1 : 0.7,
    behind: isInspected ? 0.6 : 0.18,
    width: isInspected ? 1.75 : 1.25,
  };
  const on = flavor === Controls ? links.get(link, Controls.on) : undefined;
  if (on === undefined) {
    pen.line([from, to], style);
    pen.arrow([from, to], 0.55, style);
  } else drawWire(pen, [from, to], on, frame.now, style);
  if (!isInspected) return;
  const other = source === frame.inspected ? `→ ${nameOf(world, destination)}` : `← ${nameOf(world, source)}`;
  const detail = on === undefined ? other : `${other} · ${on ? 'on' : 'off'}`;
  const places = [0.5, 0.25, 0.75].map((fraction) => mix(from, to, fraction));
  pen.label(
    places,
    { title, detail },
    { ...style, colour: on === false ? TOOL_COLOURS.idle : colour },
    LABEL_PRIORITY.feature,
  );
}

/** Draws a `Controls` link: dashed and still while it is off, and solid with moving arrows while it is on. */
function drawWire(pen: Pen, ends: readonly [Vec, Vec], on: boolean, now: number, base: PenStyle): void {
  const behind = Math.max(base.behind ?? 0, 0.3);
  const style: PenStyle = on
    ? { ...base, behind, strength: 1, width: 2 }
    : { ...base, behind, colour: TOOL_COLOURS.idle, dashed: true };
  pen.line(ends, style);
  if (!on) return pen.arrow(ends, 0.55, style);
  const metres = distance(...ends);
  const arrows = Math.min(MAX_ARROWS, Math.ceil(metres / ARROW_SPACING));
  for (let arrow = 0; arrow < arrows; arrow++)
    pen.arrow(ends, (arrow / arrows + (now * ARROW_SPEED) / metres) % 1, style);
}
