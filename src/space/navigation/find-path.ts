import { flatDistance, mix, vec, type Vec } from '../math/vector.ts';
import type { Space } from '../space.ts';
import type { NavAgent } from './nav-agent.ts';
import type { NavPolygon } from './nav-polygon.ts';
import { NavQuery } from './nav-query.ts';
import { nearestApproach, type Approach } from './nearest-approach.ts';
import { PolygonSearch } from './polygon-search.ts';
import { Flood } from './reachability.ts';
import { smoothPath } from './smooth-path.ts';
import { centreOfPatch } from './surfaces.ts';

export interface NavPath {
  /** The waypoints to walk through. The last is the end of the path. */
  readonly corners: readonly Vec[];
  /**
   * `complete` if the path reaches the goal, and `blocked` if no path does: it then leads as near as possible. An
   * `unfinished` path leads towards a goal that is too far for one search.
   */
  readonly outcome: 'complete' | 'blocked' | 'unfinished';
  /** The work of the search, as a number of polygons expanded. */
  readonly effort: number;
}

export interface PathGoal {
  readonly point: Vec;
  /** The places that are close enough. Without it, the path goes to the point itself. */
  readonly zone?: GoalZone;
  /** Whether a long way may be returned in stages, each of which takes little time to find. */
  readonly inStages?: boolean;
}

export interface GoalZone {
  /** No place is further than this many metres from the goal's point, seen from above. */
  readonly radius: number;
  readonly contains: (feet: Vec) => boolean;
}

/** The most polygons that one search expands. A plain room has about ten. */
const MAX_EXPANDED = 20_000;
/** A stage ends when it has got `STAGE_METRES` nearer to a goal that is still `FAR_METRES` away. */
const STAGE_METRES = 30;
const FAR_METRES = 60;
/** After this many polygons that got it no nearer, a search tests whether the goal is shut in. */
const MAX_STALLED = 1000;
/** The most polygons of a place that is found to be shut in. */
const MAX_ENCLOSED = 600;
/** Within this many metres of the goal, every polygon is tried as the end of a path. Further off, nooks are not. */
const MAX_END_DISTANCE = 24;
/** A point that is off the mesh by less than this many metres is still the end of its path. */
const END_SNAP = 0.2;

/** Finds a path by A* over the navigation mesh. The result depends only on the terrain, the bodies and the arguments. */
export function findPath(space: Space, agent: NavAgent, start: Vec, goal: PathGoal): NavPath {
  const query = new NavQuery(space, agent);
  const first = query.locate(start);
  if (!first) return { corners: [], outcome: 'blocked', effort: 0 };
  const { point, zone } = goal;
  const last = zone ? undefined : query.locate(point);
  const search = new PolygonSearch(query, first, last?.at ?? point);
  const ends = zone
    ? query.pointsAround(point, Math.min(zone.radius, MAX_END_DISTANCE), -Infinity, Infinity)
    : last
      ? [last]
      : [];
  search.allowEndsAt(ends);
  let effort = 0;
  const finish = ({ node, at }: Approach, outcome: NavPath['outcome']): NavPath => {
    const corners = smoothPath(query, first, search.corridorTo(node), { polygon: search.polygons[node], at });
    if (outcome === 'complete' && !zone && flatDistance(at, point) < END_SNAP)
      corners[corners.length - 1] = vec(point.x, at.y, point.z);
    return { corners, outcome, effort };
  };

  let nearest = 0;
  let checkAt = MAX_STALLED;
  let isEnclosed: boolean | undefined;
  for (let node = search.next(); node !== undefined; node = search.next()) {
    effort++;
    const polygon = search.polygons[node];
    const end = zone ? placeInZone(polygon, point, zone) : polygon === last?.polygon ? last.at : undefined;
    if (end) return finish({ node, at: end }, 'complete');
    const remaining = search.remainingFrom(node);
    if (remaining < search.remainingFrom(nearest)) {
      nearest = node;
      checkAt = effort + MAX_STALLED;
    }
    if ((goal.inStages && endsStage(search.remainingFrom(0), remaining)) || effort >= MAX_EXPANDED)
      return finish({ node: nearest, at: search.entryOf(nearest) }, 'unfinished');
    if (effort >= checkAt) {
      if (isEnclosed === undefined) {
        const seeds = zone ? ends.filter((each) => placeInZone(each.polygon, point, zone)) : ends;
        const flood = new Flood(query, seeds, 'backwards');
        isEnclosed = isShutOff(flood, first.polygon);
        effort += flood.seen.size;
      }
      if (isEnclosed) break;
    }
    search.expand(node);
  }
  search.addNooks(MAX_END_DISTANCE);
  effort += search.polygons.length;
  return finish(nearestApproach(space.terrain.rooms, search, point), 'blocked');
}

const endsStage = (atStart: number, remaining: number): boolean =>
  remaining > FAR_METRES && atStart - remaining > STAGE_METRES;

/** Whether a flood from the goal soon ends, without coming to the start. */
function isShutOff(flood: Flood, start: NavPolygon): boolean {
  while (flood.seen.size < MAX_ENCLOSED) if (!flood.advance()) return !flood.seen.has(start);
  return false;
}

/** The polygon's nearest point may be too near to see the goal from, as under a ledge, so others are tried too. */
function placeInZone(polygon: NavPolygon, point: Vec, { radius, contains }: GoalZone): Vec | undefined {
  if (!polygon.isNear(point, radius)) return undefined;
  const nearest = polygon.closestTo(point);
  if (flatDistance(nearest, point) > radius) return undefined;
  if (contains(nearest)) return nearest;
  const centre = centreOfPatch(polygon);
  const furthest = mix(
    nearest,
    centre,
    Math.min(1, (radius - flatDistance(nearest, point)) / flatDistance(nearest, centre)) || 0,
  );
  return [mix(nearest, furthest, 0.5), furthest].find(contains);
}
