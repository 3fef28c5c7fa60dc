import type { Entity } from '../../ecs/index.ts';
import { Patrol } from '../../game/ai/properties.ts';
import { Walker } from '../../game/core/character.ts';
import { buildOf } from '../../game/locomotion/build.ts';
import { canOpen } from '../../game/movers/doors.ts';
import { Door, Lock } from '../../game/movers/properties.ts';
import { NavGrid } from '../../space/navigation/nav-grid.ts';
import { Physics } from '../../space/physics/properties.ts';
import { positionOf } from '../../space/placement.ts';
import { openerTest } from './locks.ts';
import type { Survey, Warning } from './survey.ts';
import { searchWay } from './walking.ts';

/** Places tried for one leg of a patrol, and for all. A leg that takes more is given the benefit of the doubt. */
const LEG_EFFORT = 8000;
const EFFORT = 40_000;
/** What looking round the two ends of a leg costs. */
const SETTING_OUT = 50;
/** Metres, as on his errands. */
const DROP = 0.7;

export function strandedWaypoints(survey: Survey): Warning[] {
  const { world, space } = survey;
  const patrol = world.links(Patrol);
  const opens = openerTest(survey);
  const shut = world.all(Door).filter((door) => !opens(door) && world.get(door, Door.open) === 0);
  const guarded = shut.filter((door) => world.get(door, Lock.locked) || !world.get(door, Door.byHand));
  const mayGo = (entity: Entity): boolean =>
    [Walker, Physics, Door].some((property) => world.has(entity, property)) ||
    survey.isTarget(entity, 'destroy', 'move') ||
    survey.holderOf(entity) !== 0;
  /** Walkers of one build, whom the same doors stop, share one. */
  const lattices = new Map<string, NavGrid>();
  const latticeFor = (walker: Entity): NavGrid => {
    const build = buildOf(world, walker);
    const barred = new Set(guarded.filter((door) => !canOpen(world, walker, door)));
    const key = JSON.stringify([build, [...barred]]);
    const lattice =
      lattices.get(key) ??
      new NavGrid(space, { ...build, drop: DROP, stops: ({ entity }) => barred.has(entity) || !mayGo(entity) });
    lattices.set(key, lattice);
    return lattice;
  };

  const faults = new Map<Entity, string>();
  let effort = EFFORT;
  const faultOf = (walker: Entity, lattice: NavGrid, from: Entity, to: Entity): string | undefined => {
    const [starts, ends] = [from, to].map((each) => lattice.near(positionOf(world, each)));
    const [who, where] = [survey.nameOf(walker), survey.nameOf(to)];
    effort -= SETTING_OUT;
    if (ends.length === 0)
      return `${who} has nowhere to stand at ${where}. Put it on a floor with headroom, clear of walls.`;
    if (starts.length === 0) return undefined;
    const { verdict, spent } = searchWay(lattice, starts, ends, Math.min(LEG_EFFORT, effort));
    effort -= spent;
    if (verdict !== 'noWay') return undefined;
    const leg = from === walker ? 'where he starts' : survey.nameOf(from);
    return `${who} cannot walk to ${where} from ${leg}. He needs a doorway or stairs, and a key to any lock on the way: he never climbs or jumps.`;
  };
  for (const walker of survey.entities.keys()) {
    if (effort <= 0 || !world.has(walker, Walker) || !patrol.firstFrom(walker) || survey.isTarget(walker, 'move'))
      continue;
    const lattice = latticeFor(walker);
    const reached = new Set([walker]);
    for (const from of reached) {
      for (const to of patrol.targets(from)) {
        if (effort <= 0 || faults.has(to) || survey.isTarget(to, 'move')) continue;
        const fault = faultOf(walker, lattice, from, to);
        if (fault === undefined) reached.add(to);
        else faults.set(to, fault);
      }
    }
  }
  return survey.eachEntity((entity) => faults.get(entity));
}
