import type { Vec } from '../math/vector.ts';
import type { CoarsePath } from './coarse-path.ts';
import type { NavGrid, NavNode } from './nav-grid.ts';

/** How many regions ahead the fine search aims. With fewer, it would swerve towards the centre of each. */
const LOOK_AHEAD = 2;
/** How many regions behind the furthest one entered the fine search still expands nodes. */
const LOOK_BEHIND = 2;

/**
 * One region of the corridor. The heuristic for a node in it is the distance to `aim` plus `beyond`. The regions at the
 * end have no `aim`.
 */
interface CorridorRegion {
  /** The region's index on the coarse path, or that of the region which it adjoins. */
  readonly index: number;
  readonly isOnPath: boolean;
  readonly aim: Vec | undefined;
  readonly beyond: number;
}

/** The regions on a coarse path and their neighbours. The fine search is confined to these. */
export class Corridor {
  private readonly regions = new Map<NavNode, CorridorRegion>();
  private furthest = 0;

  /** @param estimate The heuristic that the coarse search used. */
  constructor(
    private readonly grid: NavGrid,
    { centres, costs }: CoarsePath,
    private readonly estimate: (node: NavNode) => number,
  ) {
    const last = centres.length - 1;
    const total = costs[last] + estimate(centres[last]);
    const path = centres.map((centre, index): CorridorRegion => {
      const aim = index < last ? grid.positionOf(centres[Math.min(last, index + LOOK_AHEAD)]) : undefined;
      return { index, isOnPath: true, aim, beyond: aim ? total - costs[index] - grid.distanceTo(centre, aim) : 0 };
    });
    centres.forEach((centre, index) => this.regions.set(centre, path[index]));
    // The last region claims its neighbours first, because the best end point may be in one of them.
    for (const index of [last, ...centres.keys()]) {
      const beside = { ...path[index], isOnPath: false };
      grid.eachNeighbour(centres[index], (centre) => {
        if (!this.regions.has(centre)) this.regions.set(centre, beside);
      });
    }
  }

  /** The estimated distance in metres from a node to the goal. It is infinite outside the corridor. */
  heuristicOf(node: NavNode): number {
    const region = this.regions.get(this.grid.regionCentreOf(node));
    if (!region) return Infinity;
    return region.aim ? this.grid.distanceTo(node, region.aim) + region.beyond : this.estimate(node);
  }

  /**
   * Records that the search has reached a node, and returns whether to expand it. The corridor's end stays reachable.
   */
  enter(node: NavNode): boolean {
    const region = this.regions.get(this.grid.regionCentreOf(node));
    if (region?.isOnPath) this.furthest = Math.max(this.furthest, region.index);
    return region !== undefined && region.index >= this.furthest - LOOK_BEHIND;
  }
}
