import { Door } from '../../game/movers/properties.ts';
import { Hull } from '../../space/collision/hull.ts';
import { EPSILON, boundsOf, centreOf, expandBox } from '../../space/math/box.ts';
import { cornerAfter } from '../../space/math/polygon.ts';
import { sideAlong } from '../../space/math/prism.ts';
import { addScaled, atHeight, flatDistance, mix, vec } from '../../space/math/vector.ts';
import { JOIN_GAP } from '../../space/terrain/contact.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { Definition } from '../level/catalogue.ts';
import type { Mission } from '../level/load-level.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/** The widest doorway, and the farthest that a room which it was meant to reach may lie, in metres. */
const MAX_WIDTH = 3;
const MAX_GAP = 0.3;
/** A parallel wall that is thicker than this many metres may be the back of a niche. */
const MIN_NICHE_BACK = 0.05;
/** A doorway is joined if this many metres of its width, or this share, are open. */
const OPEN_ENOUGH = { metres: 0.75, share: 0.7 };
const SAMPLES = 12;

/** What lies beyond one side of a doorway. */
interface Mouth {
  readonly isOpen: boolean;
  /** The room that lies close behind all of it, with the least and the greatest distance to that, in metres. */
  readonly beyond?: { readonly room: Room; readonly least: number; readonly most: number };
}

const isSlanted = ({ parts }: Room): boolean =>
  parts.some(({ sides }) => sides.some(({ x, z }) => Math.abs(x * z) > EPSILON));

function mouthOf(rooms: Rooms, doorway: Room, edge: number): Mouth {
  const [from, to] = [doorway.outline[edge], cornerAfter(doorway.outline, edge)];
  const [width, side] = [flatDistance(from, to), sideAlong(from, to)];
  const hits = Array.from({ length: SAMPLES }, (_, sample) => {
    const start = atHeight(mix(from, to, (sample + 0.5) / SAMPLES), centreOf(doorway.bounds).y);
    const end = addScaled(start, vec(side.x, 0, side.z), MAX_GAP);
    return rooms
      .cellsNear(boundsOf([start, end]))
      .flatMap((cell) => {
        const hit = cell.room === doorway ? undefined : Hull.ofPrism(cell).ray(start, end);
        return hit ? { room: cell.room, gap: hit.fraction * MAX_GAP } : [];
      })
      .toSorted((a, b) => a.gap - b.gap)
      .at(0);
  }).filter((hit) => hit !== undefined);
  const gaps = hits.map(({ gap }) => gap);
  const share = gaps.filter((gap) => gap <= JOIN_GAP).length / SAMPLES;
  const isOpen = share >= OPEN_ENOUGH.share || share * width >= OPEN_ENOUGH.metres;
  const isFaced =
    width <= MAX_WIDTH && hits.length >= OPEN_ENOUGH.share * SAMPLES && hits.every(({ room }) => room === hits[0].room);
  return {
    isOpen,
    beyond: isFaced ? { room: hits[0].room, least: Math.min(...gaps), most: Math.max(...gaps) } : undefined,
  };
}

/** Where a warning about a doorway belongs: at the place that put it there or, if there is none, at the room. */
export function definitionOfDoorway({ catalogue }: Mission, doorway: Room): Definition | undefined {
  const definition = catalogue.find('rooms', doorway.id);
  const place =
    definition?.placedBy && catalogue.definitions('places').find(({ key }) => doorway.id.startsWith(`${key}.`));
  return place ?? definition;
}

/** Warns of a doorway or a passage that stops just short of a slanted or round wall, or touches it only at a corner. */
export function missedJoins({ mission, space, world }: LevelAnalysis): LintWarning[] {
  const { rooms } = space.terrain;
  if (!rooms.all.some(isSlanted)) return [];
  const withDoors = new Set(world.all(Door).map((door) => space.roomOf(door)));
  return rooms.all.flatMap((doorway) => {
    const isSmall = doorway.outline.some(
      (corner, edge) => flatDistance(corner, cornerAfter(doorway.outline, edge)) <= MAX_WIDTH,
    );
    if (doorway.name || doorway.outline.length !== 4 || !isSmall) return [];
    const near = rooms.intersecting(expandBox(doorway.bounds, MAX_GAP));
    const mouths = near.some(isSlanted) ? doorway.outline.map((_, edge) => mouthOf(rooms, doorway, edge)) : [];
    const missed = mouths.find(({ isOpen, beyond }, edge) => {
      if (isOpen || !beyond || !(isSlanted(doorway) || isSlanted(beyond.room))) return false;
      const opposite = mouths[(edge + 2) % 4];
      const leadsOn = opposite.isOpen || (opposite.beyond !== undefined && mouths.every((each) => !each.isOpen));
      const mayBeNiche =
        beyond.most - beyond.least < JOIN_GAP && beyond.least > MIN_NICHE_BACK && !withDoors.has(doorway);
      return leadsOn && !mayBeNiche;
    })?.beyond;
    const at = missed && definitionOfDoorway(mission, doorway);
    if (!missed || !at) return [];
    const [own, other] = [doorway, missed.room].map(({ id }) => JSON.stringify(id));
    const fault =
      missed.least > JOIN_GAP
        ? `stops just short of ${other}, so the two are not joined`
        : `meets ${other} along only a sliver of its width`;
    const metres = Math.ceil(missed.most * 100 + 1) / 100;
    return {
      at,
      message: `The room ${own} ${fault}. Make it reach ${metres} m further into ${other}: rooms may overlap.`,
    };
  });
}
