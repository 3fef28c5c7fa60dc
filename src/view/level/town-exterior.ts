// The outside of a plain indoor room that rises above the streets: half-timbered storeys, and a roof that is scenery.
import { SHELL_THICKNESS } from '../../game/light/moon-occluders.ts';
import { expandBox } from '../../space/math/box.ts';
import { smallestRectangle } from '../../space/math/oriented-rectangle.ts';
import { cornerAfter, offsetPolygon, polygonArea } from '../../space/math/polygon.ts';
import { boundsOver, clipPrismByAll, expandPrism, plansOverlap } from '../../space/math/prism.ts';
import { levelSlope, solidBetween } from '../../space/math/sloped-prism.ts';
import { UP, addScaled, atHeight } from '../../space/math/vector.ts';
import { rectsOnWall, wallAlong, type Wall } from '../../space/terrain/faces.ts';
import { facetsOver, pitchBase, type Pitch } from '../../space/terrain/pitch.ts';
import { extrude, type Extrusion, type Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { seededRandom } from '../util/random.ts';
import type { FaceStyle, MeshBuilder } from './mesh-builder.ts';
import { addPitchPieces } from './pitch-mesh.ts';
import { EAVES, addRoof, type HouseStyle } from './roofs.ts';
import { addStoreys, chooseHouseColours } from './storeys.ts';
import { surfaceFrame, surfaceRect } from './surface-frame.ts';
import { wallRunsOf } from './wall-runs.ts';

/** Trim keeps this many metres from any room that lies just beyond the shell. */
const CLEARANCE = 0.2;

/** @param skyTop The height from which the room shows. */
export function addTownExterior(
  builder: MeshBuilder,
  rooms: Rooms,
  room: Room,
  skyTop: number,
  houses: HouseStyle,
): void {
  const { min, max } = expandBox(room.bounds, SHELL_THICKNESS);
  const shell = extrude(offsetPolygon(room.outline, SHELL_THICKNESS), Math.max(min.y, skyTop), max.y, room.yaw);
  const { outline, bounds } = shell;
  const { span } = smallestRectangle(outline, room.yaw);
  if (span < 2) return;
  const colours = chooseHouseColours(houses, seededRandom(min.x, min.z));
  const near = rooms.cellsNear(expandBox(bounds, CLEARANCE)).filter((cell) => cell.room !== room);
  const walls = outline.map((left, index): Wall => {
    const frame = wallAlong(left, cornerAfter(outline, index), bounds.min.y, max.y);
    const ceded = near.flatMap((cell) => rectsOnWall(frame, expandPrism(cell, CLEARANCE)).map(({ rect }) => rect));
    return { ...frame, openings: [], ceded };
  });
  for (const { surface } of max.y - bounds.min.y > 2 ? wallRunsOf(walls, builder, []) : [])
    addStoreys(surface, surfaceRect(0, 0, surface.width, surface.height), houses, colours);

  const inTheWay = rooms
    .cellsNear(boundsOver(outline, room.bounds.max.y, max.y + span / 2 - 0.05))
    .filter((cell) => shell.parts.some((part) => plansOverlap(part, cell, 0.05)))
    .some(
      ({ room: { sky }, bounds: other }) =>
        other.max.y > max.y + 0.05 || (sky && other.min.y >= room.bounds.max.y - SHELL_THICKNESS),
    );
  if (!room.isRoofless && !inTheWay) addTownRoof(builder, shell, houses, colours.walls);
}

/** A rectangle gets a gabled roof, and any other plan a hipped one, which on a round plan is a cone. */
function addTownRoof(builder: MeshBuilder, shell: Extrusion, houses: HouseStyle, walls: FaceStyle): void {
  const { origin, along, across, length, span } = smallestRectangle(shell.outline, shell.yaw);
  const top = shell.bounds.max.y;
  if (polygonArea(shell.outline) > 0.99 * length * span) {
    const foot = atHeight(addScaled(addScaled(origin, along, length), across, span), top);
    return addRoof(builder, surfaceFrame(foot, UP, along), span, length, span / 2, houses, walls);
  }
  const pitch: Pitch = { shape: 'hip', rise: span / 2, ridge: undefined };
  const eaves = extrude(offsetPolygon(shell.outline, EAVES), 0, 0);
  const pieces = facetsOver(pitchBase(eaves.outline, shell.yaw, pitch), pitch, top + 0.1).flatMap((facet) =>
    eaves.parts
      .flatMap(({ sides }) => solidBetween(clipPrismByAll(facet.plan, sides), levelSlope(top), facet.slope))
      .map((piece) => ({ ...piece, facet })),
  );
  addPitchPieces(builder, pieces, (_piece, face) => ({ material: face === 'top' ? houses.roof : houses.timber }));
}
