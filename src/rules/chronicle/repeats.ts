// One spill, cloud or fire is many entities, and what happens to all its parts is one happening.
import type { Entity, Link } from '../../ecs/index.ts';
import { Spreads } from '../../space/fields/properties.ts';
import { toTicks } from '../../space/math/time.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import { positionOnLink } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import type { Stage } from '../stage.ts';
import { Chronicle } from './links.ts';
import type { Happening } from './read.ts';

/** How far apart two happenings can be and still be one, in ticks and in metres. */
const MAX_AGE = toTicks(30);
const MAX_DISTANCE = 10;

/** The number of a recent entry nearby that says the same of the same type, and has the same first cause; or 0. */
export function findSameHappening(
  { world, space, tick }: Stage,
  subject: Entity,
  { type, kind, byPlayer, at, cause }: Pick<Happening, 'type' | 'kind' | 'byPlayer' | 'at' | 'cause'>,
): number {
  const entries = world.links(Chronicle);
  const all = entries.all();
  space.budget.charge(COST.candidate * all.length);
  const causes = new Map(
    all.map((entry) => [entries.get(entry, Chronicle.number), entries.get(entry, Chronicle.cause)]),
  );
  const rootOf = (number: number): number => {
    let root = number;
    for (let next = causes.get(root); next; next = causes.get(root)) root = next;
    return root;
  };
  const root = rootOf(cause);
  const { rooms } = space.terrain;
  // A fire on the terrain is news in each room that it enters.
  const isNear = (place: Vec): boolean =>
    distance(place, at) <= MAX_DISTANCE && (world.has(subject, Spreads) || rooms.at(place) === rooms.at(at));
  const isSame = (entry: Link): boolean =>
    entries.get(entry, Chronicle.kind) === kind &&
    entries.get(entry, Chronicle.byPlayer) === byPlayer &&
    tick - entries.get(entry, Chronicle.tick) <= MAX_AGE &&
    isNear(positionOnLink(entries, entry, Chronicle)) &&
    (entries.get(entry, Chronicle.cause) === cause || rootOf(entries.get(entry, Chronicle.number)) === root);
  const same = entries.to(type).findLast(isSame);
  return same === undefined ? 0 : entries.get(same, Chronicle.number);
}
