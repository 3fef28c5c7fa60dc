import type { Art } from '../../content/art/art.ts';
import { SHELL_THICKNESS, moonOccludersOf, shellOf } from '../../game/light/moon-occluders.ts';
import { Hull } from '../../space/collision/hull.ts';
import { expandBox, sizeOf, type Box } from '../../space/math/box.ts';
import { UP, raise, vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { Surroundings } from '../country/surroundings.ts';
import { seededRandom } from '../util/random.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { addRoof, type HouseStyle } from './roofs.ts';
import { addSkyline } from './skyline.ts';
import { addStoreys, chooseHouseColours } from './storeys.ts';
import { boxToRect, rectToBox, surfaceFrame, surfaceRect } from './surface-frame.ts';
import { WallSurface } from './wall-surface.ts';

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
  for (const room of rooms.all.filter(({ sky, exterior, bounds: box }) => !sky && !exterior && box.max.y > lowestSky)) {
    for (const prism of shellOf(rooms, room))
      builder.hull(Hull.ofPrism(prism), { material: street?.walls ?? room.walls });
    // A room that is lower than the sky rooms beside it is hidden by their houses.
    const beside = rooms.intersecting(expandBox(room.bounds, 2)).filter(({ sky }) => sky);
    const foot = Math.max(...(beside.length > 0 ? beside : outdoors).map(({ bounds }) => bounds.max.y));
    if (houses && room.bounds.max.y > foot) addExterior(builder, rooms, room, foot, houses);
  }
}

function addExterior(builder: MeshBuilder, rooms: Rooms, room: Room, skyTop: number, houses: HouseStyle): void {
  const outer = expandBox(room.bounds, SHELL_THICKNESS);
  const { min, max } = outer;
  const { x, z } = sizeOf(outer);
  if (Math.min(x, z) < 2) return;
  const colours = chooseHouseColours(houses, seededRandom(min.x, min.z));
  const foot = Math.max(min.y, skyTop);
  const fronts = [
    surfaceFrame(vec(min.x, foot, max.z), UP, vec(0, 0, 1)),
    surfaceFrame(vec(max.x, foot, max.z), UP, vec(1, 0, 0)),
    surfaceFrame(vec(max.x, foot, min.z), UP, vec(0, 0, -1)),
    surfaceFrame(vec(min.x, foot, min.z), UP, vec(-1, 0, 0)),
  ];
  for (const frame of max.y - foot > 2 ? fronts : []) {
    const area = surfaceRect(0, 0, boxToRect(frame, outer).max.x, max.y - foot);
    // Trim keeps out of any room that lies just beyond the shell.
    const near = rooms
      .intersecting(expandBox(rectToBox(frame, area, 0.24, -0.1), 0.1))
      .filter((other) => other !== room);
    const holes = near.map(({ bounds }) => boxToRect(frame, bounds));
    addStoreys(new WallSurface(builder, frame, area.max.x, area.max.y, holes), area, houses, colours);
  }

  const span = Math.min(x, z);
  const loft = { min: vec(min.x, max.y, min.z), max: raise(max, span / 2) };
  const skylit = rooms
    .intersecting({ min: raise(loft.min, -SHELL_THICKNESS), max: loft.max })
    .some(({ sky, bounds }) => sky && bounds.min.y >= room.bounds.max.y - SHELL_THICKNESS);
  if (room.isRoofless || skylit || rooms.intersecting(expandBox(loft, -0.05)).length > 0) return;
  const gable = x < z ? surfaceFrame(vec(min.x, max.y, max.z), UP, vec(0, 0, 1)) : surfaceFrame(max, UP, vec(1, 0, 0));
  addRoof(builder, gable, span, Math.max(x, z), span / 2, houses, colours.walls);
}
