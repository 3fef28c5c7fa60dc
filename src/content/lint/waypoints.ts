import type { Entity } from '../../ecs/index.ts';
import { navSizeOf } from '../../game/ai/planning.ts';
import { Patrol } from '../../game/ai/properties.ts';
import { Walker } from '../../game/core/character.ts';
import { canOpen } from '../../game/movers/doors.ts';
import { Door, Lock } from '../../game/movers/properties.ts';
import { NavQuery } from '../../space/navigation/nav-query.ts';
import { testReachability } from '../../space/navigation/reachability.ts';
import { Physics } from '../../space/physics/properties.ts';
import { positionOf } from '../../space/placement.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';
import { openerTest } from './locks.ts';

/**
 * The number of polygons to search for one leg of a patrol, and for all legs. A leg that needs more is assumed to be
 * walkable.
 */
const LEG_BUDGET = 8000;
const TOTAL_BUDGET = 40_000;
/** The cost, in polygons, of finding the two ends of a leg. */
const LEG_SETUP_COST = 20;

/** Warns of waypoints that a patrolling guard cannot walk to. */
export function unreachableWaypoints(analysis: LevelAnalysis): LintWarning[] {
  const { world, space } = analysis;
  const patrol = world.links(Patrol);
  const opens = openerTest(analysis);
  const shut = world.all(Door).filter((door) => !opens(door) && world.get(door, Door.open) === 0);
  const guarded = shut.filter((door) => world.get(door, Lock.locked) || !world.get(door, Door.byHand));
  const mayMoveAway = (entity: Entity): boolean =>
    [Walker, Physics, Door].some((property) => world.has(entity, property)) ||
    analysis.isTarget(entity, 'destroy', 'move') ||
    analysis.containerOf(entity) !== 0;
  const queryFor = (walker: Entity): NavQuery => {
    const barred = new Set(guarded.filter((door) => !canOpen(world, walker, door)));
    return new NavQuery(space, {
      ...navSizeOf(analysis, walker),
      stops: ({ entity }) => barred.has(entity) || !mayMoveAway(entity),
    });
  };

  const warnings = new Map<Entity, string>();
  let budget = TOTAL_BUDGET;
  const checkLeg = (walker: Entity, query: NavQuery, from: Entity, to: Entity): string | undefined => {
    const [starts, ends] = [from, to].map((each) => query.pointsNear(positionOf(world, each)));
    const [who, where] = [analysis.nameOf(walker), analysis.nameOf(to)];
    budget -= LEG_SETUP_COST;
    if (ends.length === 0)
      return `${who} has nowhere to stand at ${where}. Put it on a floor with headroom, clear of walls.`;
    if (starts.length === 0) return undefined;
    const { verdict, spent } = testReachability(query, starts, ends, Math.min(LEG_BUDGET, budget));
    budget -= spent;
    if (verdict !== 'noWay') return undefined;
    const leg = from === walker ? 'its starting position' : analysis.nameOf(from);
    return `${who} cannot walk to ${where} from ${leg}. A walker never climbs or jumps, so it needs a doorway or stairs, and a key to any lock on the way.`;
  };
  for (const walker of analysis.entities.keys()) {
    if (budget <= 0 || !world.has(walker, Walker) || !patrol.firstFrom(walker) || analysis.isTarget(walker, 'move'))
      continue;
    const query = queryFor(walker);
    const reached = new Set([walker]);
    for (const from of reached) {
      for (const to of patrol.targets(from)) {
        if (budget <= 0 || warnings.has(to) || analysis.isTarget(to, 'move')) continue;
        const warning = checkLeg(walker, query, from, to);
        if (warning === undefined) reached.add(to);
        else warnings.set(to, warning);
      }
    }
  }
  return analysis.warnEachEntity((entity) => warnings.get(entity));
}
