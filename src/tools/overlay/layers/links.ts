import { isType, type Flavor, type Link } from '../../../ecs/index.ts';
import { nameOf, nameOfKey } from '../../../rules/names.ts';
import { Controls } from '../../../rules/traps/properties.ts';
import { distance, mix, type Vec } from '../../../space/math/vector.ts';
import { RANKS } from '../../drawing/labels.ts';
import { INK, colourOfName } from '../../drawing/palette.ts';
import type { Ink, Pen } from '../../drawing/pen.ts';
import type { Layer, Scene } from './layer.ts';

/** Metres. */
const NAMED_WITHIN = 6;
const ARROW_SPACING = 1.2;
const MAX_ARROWS = 16;
/** Metres a tick. */
const FLOW = 0.02;

/** One for each flavor that has links now. */
export function linkLayers(scene: Scene): Layer[] {
  const { world } = scene.game;
  return world.flavors.flatMap((flavor): Layer[] => {
    const links = world.links(flavor);
    const all = links.all();
    if (all.length === 0) return [];
    const name = nameOfKey(flavor.name);
    const colour = colourOfName(name);
    const joinsThings = (link: Link): boolean => !isType(links.source(link)) && !isType(links.destination(link));
    const shown = !flavor.internal && all.some(joinsThings);
    const draw = (pen: Pen): void => all.forEach((link) => drawLink(pen, scene, flavor, link, colour));
    return [
      { name, group: shown ? 'links' : 'engine links', colour, onByDefault: shown, count: () => all.length, draw },
    ];
  });
}

function drawLink(pen: Pen, scene: Scene, flavor: Flavor, link: Link, colour: string): void {
  const { world, space, player } = scene.game;
  const links = world.links(flavor);
  const [source, destination] = [links.source(link), links.destination(link)];
  const [from, to] = [space.bodies.of(source)?.middle, space.bodies.of(destination)?.middle];
  const chosen = source === scene.inspected || destination === scene.inspected;
  const title = nameOfKey(flavor.name);
  if (!from) return;
  if (!to || source === destination) {
    // A type, or a thing in a pocket, has no place for a line to lead to.
    const wanted = source !== player && (chosen || distance(pen.lens.eye, from) < NAMED_WITHIN);
    if (wanted) pen.label([from], { title, detail: `→ ${nameOf(world, destination)}` }, { colour }, RANKS.scenery);
    return;
  }

  const ink: Ink = { colour, strength: chosen ? 1 : 0.7, behind: chosen ? 0.6 : 0.18, width: chosen ? 1.75 : 1.25 };
  const on = flavor === Controls ? links.get(link, Controls.on) : undefined;
  if (on === undefined) {
    pen.line([from, to], ink);
    pen.arrow([from, to], 0.55, ink);
  } else drawWire(pen, [from, to], on, scene.now, ink);
  if (!chosen) return;
  const other = source === scene.inspected ? `→ ${nameOf(world, destination)}` : `← ${nameOf(world, source)}`;
  const detail = on === undefined ? other : `${other} · ${on ? 'on' : 'off'}`;
  const places = [0.5, 0.25, 0.75].map((share) => mix(from, to, share));
  pen.label(places, { title, detail }, { ...ink, colour: on === false ? INK.idle : colour }, RANKS.feature);
}

/** Off, a wire is dashed and still. On, it is solid, and arrows run down it. */
function drawWire(pen: Pen, ends: readonly [Vec, Vec], on: boolean, now: number, base: Ink): void {
  const behind = Math.max(base.behind ?? 0, 0.3);
  const ink: Ink = on
    ? { ...base, behind, strength: 1, width: 2 }
    : { ...base, behind, colour: INK.idle, dashed: true };
  pen.line(ends, ink);
  if (!on) return pen.arrow(ends, 0.55, ink);
  const metres = distance(...ends);
  const arrows = Math.min(MAX_ARROWS, Math.ceil(metres / ARROW_SPACING));
  for (let arrow = 0; arrow < arrows; arrow++) pen.arrow(ends, (arrow / arrows + (now * FLOW) / metres) % 1, ink);
}
