import type { Art } from '../../content/art/art.ts';
import { SHELL_THICKNESS, moonOccludersOf, shellOf } from '../../game/light/moon-occluders.ts';
import { Hull } from '../../space/collision/hull.ts';
import { expandBox, type Box } from '../../space/math/box.ts';
import { convexPartsOf } from '../../space/math/polygon.ts';
import { expandPrism, prismOver } from '../../space/math/prism.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { Surroundings } from '../country/surroundings.ts';
import { addFooting } from './footings.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { addSkyline } from './skyline.ts';
import { addTownExterior } from './town-exterior.ts';

/** Builds the boxes that block moonlight, the same ones as the simulation's light model uses. */
export function buildMoonOccluder(builder: MeshBuilder, rooms: Rooms): void {
  if (!rooms.all.some(({ sky }) => sky)) return;
  for (const room of rooms.all) {
    for (const prism of moonOccludersOf(rooms, room)) builder.hull(Hull.ofPrism(prism), { material: room.walls });
  }
}

/**
 * Builds the skyline, and the exteriors of rooms that rise above a sky room. Both take the style of the largest street.
 */
export function buildTown(builder: MeshBuilder, rooms: Rooms, art: Art, bounds: Box, surroundings: Surroundings): void {
  const outdoors = rooms.all.filter(({ sky }) => sky);
  const lowestSky = Math.min(...outdoors.map(({ bounds }) => bounds.max.y));
  const street = outdoors.findLast(({ style }) => art.styles.get(style)?.houses);
  const houses = street && art.styles.get(street.style)?.houses;
  addSkyline(builder, bounds, art.styles, street, surroundings);
  const hasOpenCountry = outdoors.some(({ open }) => open);
  for (const room of rooms.all) {
    // From open country, the back of any sky room's wall can be seen.
    const shows = room.bounds.max.y > lowestSky || (room.sky && hasOpenCountry);
    if (!shows || room.exterior || room.open) continue;
    const masonry = { material: street?.walls ?? room.walls };
    // The footing of a sky room is also the back of its walls.
    const top = room.sky ? room.bounds.max.y : room.bounds.min.y - SHELL_THICKNESS;
    for (const part of convexPartsOf(room.outline))
      addFooting(builder, rooms, expandPrism(prismOver(part, 0, 0), SHELL_THICKNESS - 0.01), top, masonry);
    if (room.sky) continue;
    for (const prism of shellOf(rooms, room)) builder.hull(Hull.ofPrism(prism), masonry);
    // A room that is lower than the sky rooms beside it is hidden by their houses.
    const beside = rooms.intersecting(expandBox(room.bounds, 2)).filter(({ sky }) => sky);
    const foot = Math.max(...(beside.length > 0 ? beside : outdoors).map(({ bounds }) => bounds.max.y));
    if (houses && room.bounds.max.y > foot) addTownExterior(builder, rooms, room, foot, houses);
  }
}
