import type { StyleSpec } from '../../content/art/styles.ts';
import type { Box } from '../../space/math/box.ts';
import { atHeight, heading } from '../../space/math/vector.ts';
import { levelPiecesOf } from '../../space/terrain/faces.ts';
import { isOpening } from '../../space/terrain/opening.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { ceilingPiecesOf } from '../../space/terrain/shaped-ceiling.ts';
import { addCaveRock } from '../country/cave.ts';
import { CeilingPlan } from './ceiling-plan.ts';
import { addCeilingTrim } from './ceiling-trim.ts';
import { addFrontage } from './houses.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { addPitchPieces } from './pitch-mesh.ts';
import { addRibs } from './ribs.ts';
import { surfaceRect } from './surface-frame.ts';
import { addSurround } from './surrounds.ts';
import { drawnWallsOf, wallRunsOf, type WallRun } from './wall-runs.ts';
import { addCornice, addPilasters, addPlinth, addTimbering, addWainscot } from './wall-trim.ts';

interface BuildContext {
  readonly rooms: Rooms;
  /** The bounds of entities that never move, which trim avoids. */
  readonly fixtures: readonly Box[];
  readonly builder: MeshBuilder;
  /** The builder for geometry that casts no shadow. */
  readonly scenery: MeshBuilder;
}

/** Builds a room's floor, walls and ceiling, and the trim that its style asks for. */
export function buildRoom(
  { rooms, fixtures, builder, scenery }: BuildContext,
  room: Room,
  style: StyleSpec | undefined,
): void {
  const { min, max } = room.bounds;
  const runs = wallRunsOf(drawnWallsOf(rooms, room), builder, fixtures);
  const floor = levelPiecesOf(rooms, room, 'floor');
  const ceiling = room.sky ? [] : levelPiecesOf(rooms, room, 'ceiling');
  const bare = isOpening(rooms, room);
  const grain = heading(room.yaw + 180);

  for (const { corners } of floor)
    builder.polygon(
      corners.map((corner) => atHeight(corner, min.y)),
      { material: room.floor, grain },
    );
  if (room.open) return;
  for (const { surface } of runs)
    surface.panel(surfaceRect(0, 0, surface.width, surface.height), 0, { material: room.walls });
  for (const { corners } of ceiling)
    builder.polygon(corners.map((corner) => atHeight(corner, max.y)).toReversed(), {
      material: bare && room.ceiling === style?.ceiling ? room.walls : room.ceiling,
      grain,
    });
  const shaped = ceilingPiecesOf(rooms, room);
  addPitchPieces(builder, shaped, ({ facet }, face) =>
    face === 'top' ? undefined : { material: face === 'bottom' && facet ? room.ceiling : room.walls },
  );
  if (bare || !style) return;
  if (style.cave) builder.shadowless(() => addCaveRock(builder, rooms, room, fixtures));

  const trim = ({ surface: wall, openings }: WallRun): void => {
    for (const opening of openings) addSurround(wall, opening, style.frames);
    // A room stacked on another may have no floor at all.
    if (floor.length > 0) {
      addPlinth(wall, style);
      addWainscot(wall, style);
    }
    addTimbering(wall, style);
    if (room.sky) return addFrontage(wall, scenery, rooms, style);
    const upright = room.ceilingPitch ? wall.upTo(wall.height - room.ceilingPitch.rise) : wall;
    addCornice(upright, style);
    if (upright === wall || upright.height > 1) addPilasters(upright, style);
  };
  // The simulation ignores trim. Beside a torch its shadows would be long, and would suggest cover that does not exist.
  builder.shadowless(() => runs.forEach(trim));
  if (room.sky) return;

  const ring = runs[0].surface.isRing && room.parts.length === 1 ? runs[0].surface : undefined;
  if (room.ceilingPitch) addRibs(builder, room, room.ceilingPitch, shaped, style, ring);
  else addCeilingTrim(builder, new CeilingPlan(ceiling, runs, max.y), room, style, ring);
}
