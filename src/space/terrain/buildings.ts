// A room with an exterior is a building: its outer wall is carved out of the sky rooms that it stands in.
import { Grid } from '../collision/grid.ts';
import { expandBox, type Box } from '../math/box.ts';
import { cornerAfter, offsetPolygon, polygonArea, polygonContains } from '../math/polygon.ts';
import { clipPrismByAll, plansOverlap, prismOfBox, withHeights, type Prism } from '../math/prism.ts';
import { atHeight, vec } from '../math/vector.ts';
import { carvePrism, cutsPrism } from './carve-prisms.ts';
import { JOIN_GAP } from './contact.ts';
import { rectsOnWall, wallAlong, type Wall } from './faces.ts';
import { extrude, type Exterior, type Extrusion, type Room } from './room.ts';
import type { Rooms } from './rooms.ts';

/** The thickness in metres of a building's floor and of its flat top. */
export const SLAB = 0.3;
export const MAX_WALL_THICKNESS = 2;

export interface Building extends Room {
  readonly exterior: Exterior;
}

export const isBuilding = (room: Room): room is Building => room.exterior !== undefined;

/** The outside of a building, without its taper and its roof. */
export function envelopeOf({ outline, bounds, yaw, sky, exterior }: Building): Extrusion {
  const top = bounds.max.y + (sky ? 0 : SLAB);
  return extrude(offsetPolygon(outline, exterior.thickness), bounds.min.y - (exterior.footing ?? SLAB), top, yaw);
}

const columnOf = ({ min, max }: Box): Box => ({ min: atHeight(min, -Infinity), max: atHeight(max, Infinity) });
const overlapInPlan = (a: Extrusion, b: Extrusion): boolean =>
  a.parts.some((part) => b.parts.some((other) => plansOverlap(part, other)));

/** The other buildings whose walls may meet a building's, or that of its roof. */
export function buildingsNear(rooms: Rooms, building: Building): Building[] {
  const { bounds, exterior } = building;
  const near = columnOf(expandBox(bounds, 2 * (MAX_WALL_THICKNESS + exterior.thickness + exterior.overhang)));
  return rooms.intersecting(near).filter((other): other is Building => other !== building && isBuilding(other));
}

/** Carries a building's wall down to the building under it or, if there is none, to the floor of the sky room. */
function withFooting(building: Building, around: readonly Room[]): Building {
  const floor = building.bounds.min.y;
  const near = around.filter((room) => room.bounds.min.y < floor && overlapInPlan(room, building));
  const below = near.filter((room) => room.exterior && room.bounds.max.y <= floor + SLAB);
  const ground =
    below.length > 0
      ? Math.max(...below.map(({ bounds }) => bounds.max.y))
      : Math.min(...near.filter(({ sky }) => sky).map(({ bounds }) => bounds.min.y));
  const { footing = Math.max(SLAB, floor - ground) } = building.exterior;
  return { ...building, exterior: { ...building.exterior, footing, isUpperStorey: below.length > 0 } };
}

/** Carves envelopes out of a cell. Each is first boxed in, so that the rest of the cell stays in a few large pieces. */
function carveLocally(part: Prism, envelopes: readonly Extrusion[]): Prism[] {
  const { min, max } = part.bounds;
  const plots = envelopes.map(({ bounds }) =>
    prismOfBox({
      min: vec(Math.floor(bounds.min.x - 1), min.y, Math.floor(bounds.min.z - 1)),
      max: vec(Math.ceil(bounds.max.x + 1), max.y, Math.ceil(bounds.max.z + 1)),
    }),
  );
  const holes = envelopes.flatMap(({ parts }) => parts);
  const inner = plots.flatMap((plot, index) => {
    const within = clipPrismByAll(part, plot.sides);
    return within ? carvePrism(withHeights(within, min.y, max.y), [...plots.slice(0, index), ...holes]) : [];
  });
  return [...carvePrism(part, plots), ...inner];
}

/** Returns the rooms with each building on its footing, and with the buildings cut out of the sky rooms' parts. */
export function standBuildings(rooms: readonly Room[]): readonly Room[] {
  if (!rooms.some(isBuilding)) return rooms;
  const index = new Grid<Room>();
  for (const room of rooms) if (room.sky || room.exterior) index.insert(room, room.bounds);
  const stood = rooms.map((room) => (isBuilding(room) ? withFooting(room, index.within(columnOf(room.bounds))) : room));
  const envelopes = new Grid<{ building: Room; envelope: Extrusion }>();
  for (const building of stood.filter(isBuilding)) {
    const envelope = envelopeOf(building);
    envelopes.insert({ building, envelope }, envelope.bounds);
  }
  return stood.map((room) => {
    // A sky room within a building's own plan is a light well or a terrace, and joins it like any other room.
    const standing = (room.sky ? envelopes.within(room.bounds) : [])
      .filter(({ building }) => !room.exterior || !building.sky || building.volume < room.volume)
      .map(({ envelope }) => envelope)
      .filter(({ outline }) => !room.outline.every((corner) => polygonContains(outline, corner)))
      .toSorted((a, b) => polygonArea(b.outline) - polygonArea(a.outline));
    const parts = room.parts.flatMap((part) =>
      carveLocally(
        part,
        standing.filter((envelope) => envelope.parts.some((hole) => cutsPrism(hole, part))),
      ),
    );
    return standing.length > 0 && parts.length > 0 ? { ...room, parts } : room;
  });
}

/** A building's outer walls, from left to right. Their openings are the doorways and windows that pierce them. */
export function outerWallsOf(rooms: Rooms, building: Building): Wall[] {
  const { outline, bounds } = envelopeOf(building);
  const cells = rooms.cellsNear(expandBox(bounds, JOIN_GAP)).filter(({ room }) => !room.sky && !room.exterior);
  const others = buildingsNear(rooms, building).map((other) => ({ other, parts: envelopeOf(other).parts }));
  return outline.map((left, index) => {
    const frame = wallAlong(left, cornerAfter(outline, index), bounds.min.y, bounds.max.y);
    // Of two walls in one plane, the larger building's is drawn.
    const ceded = others.flatMap(({ other, parts }) =>
      parts
        .flatMap((part) => rectsOnWall(frame, part))
        .flatMap(({ rect, kind }) => (kind !== 'touches' || rooms.isSmaller(building, other) ? rect : [])),
    );
    return { ...frame, openings: cells.flatMap((cell) => rectsOnWall(frame, cell).map(({ rect }) => rect)), ceded };
  });
}

/** How far a tapering wall stands out at the very bottom of its footing, in metres. */
export function taperAtFoot(building: Building): number {
  const { min, max } = envelopeOf(building).bounds;
  return (building.exterior.taper * (max.y - min.y)) / (max.y - building.bounds.min.y);
}
