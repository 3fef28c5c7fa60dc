import { Grid } from '../../space/collision/grid.ts';
import { expandBox, sizeOf } from '../../space/math/box.ts';
import type { Prism } from '../../space/math/prism.ts';
import type { Room } from '../../space/terrain/room.ts';
import { stepsFor, type Solid } from '../../space/terrain/solids.ts';
import { structurePieceCount } from '../../space/terrain/structure.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import type { Catalogue } from './catalogue.ts';

const WEIGHTS = 'A room counts once for every four of its sides.';

/** Returns the rooms. If they are too many or too crowded to build, reports an error and returns an empty list. */
export function checkRoomLimits(catalogue: Catalogue, rooms: readonly Room[]): readonly Room[] {
  const grid = new Grid<{ room: Room; part: Prism }>();
  const neighbours = new Map<Prism, number>();
  const fail = ({ id }: Room, message: string): Room[] => {
    catalogue.find('rooms', id)?.site.reportError(message, true);
    return [];
  };
  const cells = rooms.flatMap((room) => room.parts.map((part) => ({ room, part })));
  if (cells.length > LEVEL_LIMITS.rooms)
    return fail(
      cells[LEVEL_LIMITS.rooms].room,
      `A level may have ${LEVEL_LIMITS.rooms} rooms, where a concave room counts once for each of its convex parts.`,
    );
  let structure = 0;
  const excess = rooms.find((room) => (structure += structurePieceCount(room)) > LEVEL_LIMITS.structure);
  if (excess)
    return fail(
      excess,
      `The shaped ceilings, roofs and parapets of a level may have ${LEVEL_LIMITS.structure} pieces. Give round rooms fewer "sides".`,
    );
  const weightOf = ({ sides }: Prism): number => Math.max(1, sides.length / 4);
  let [pairs, sides] = [0, 0];
  for (const cell of cells) {
    if ((sides += cell.part.sides.length) > LEVEL_LIMITS.sides)
      return fail(cell.room, `The rooms of a level may have ${LEVEL_LIMITS.sides} sides in all.`);
    for (const other of grid.within(expandBox(cell.part.bounds, 1))) {
      if ((pairs += Math.max(weightOf(cell.part), weightOf(other.part))) > LEVEL_LIMITS.pairs)
        return fail(
          cell.room,
          `A level may have ${LEVEL_LIMITS.pairs} pairs of rooms within a metre of each other. ${WEIGHTS}`,
        );
      for (const [each, beside] of [
        [cell, other],
        [other, cell],
      ]) {
        const count = (neighbours.get(each.part) ?? 0) + weightOf(beside.part);
        if (count > LEVEL_LIMITS.neighbours)
          return fail(
            each.room,
            `A room may have ${LEVEL_LIMITS.neighbours} others within a metre of it. Split this one up. ${WEIGHTS}`,
          );
        neighbours.set(each.part, count);
      }
    }
    grid.insert(cell, cell.part.bounds);
  }
  return rooms;
}

/** A hull or an outline counts as one solid for each this many of its corners. */
const CORNERS_PER_SOLID = 4;

function stepsOf(solid: Solid): number {
  if (solid.shape === 'stairs') return solid.steps ?? stepsFor(sizeOf(solid.box).y);
  return solid.shape === 'spiral' ? solid.steps : 0;
}

/** Counts a level's solids against its limits, as they are read. */
export class SolidTally {
  private pieces = 0;
  private heights = 0;

  /** Counts the copies of one solid, and returns the error if they are past a limit. */
  add(solid: Solid, copies: number): string | undefined {
    const steps = stepsOf(solid);
    if (steps > LEVEL_LIMITS.steps)
      return `These stairs would need ${steps} steps, and ${LEVEL_LIMITS.steps} is the most. Split them into flights.`;
    const corners =
      solid.shape === 'hull' ? solid.mesh.corners.length : solid.shape === 'prism' ? solid.outline.length : 0;
    this.pieces += copies * Math.max(1, steps, Math.ceil(corners / CORNERS_PER_SOLID));
    if (this.pieces > LEVEL_LIMITS.solids)
      return `A level may have ${LEVEL_LIMITS.solids} solids, where each copy, each step of a flight and every ${CORNERS_PER_SOLID} corners of a hull or an outline count as one.`;
    if (solid.shape === 'ground') this.heights += copies * solid.heights.length * solid.heights[0].length;
    return this.heights > LEVEL_LIMITS.heights
      ? `The ground of a level may have ${LEVEL_LIMITS.heights} heights in all.`
      : undefined;
  }
}
