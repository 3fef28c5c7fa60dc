import type { Vec } from '../math/vector.ts';
import type { NavGrid, NavNode } from './nav-grid.ts';
import type { Sketch } from './scout.ts';

/** Patches that the fine search looks ahead. With fewer, it would swerve towards the middle of each. */
const AHEAD = 2;
/** Patches behind the furthest that it has entered, in which the fine search still looks for a better way. */
const BEHIND = 2;

/** A patch of the corridor. From a spot there, the line to `aim` is left, and `beyond`; with no aim, the end is near. */
interface Stretch {
  /** Its place along the rough way, or that of the patch beside which it lies. */
  readonly place: number;
  readonly isOnTheWay: boolean;
  readonly aim: Vec | undefined;
  readonly beyond: number;
}

/** The patches of a rough way and those beside them, to which the fine search keeps. */
export class Corridor {
  private readonly stretches = new Map<NavNode, Stretch>();
  private furthest = 0;

  /** @param left The estimate that the rough way was found by. */
  constructor(
    private readonly lattice: NavGrid,
    { centres, costs }: Sketch,
    private readonly left: (spot: NavNode) => number,
  ) {
    const last = centres.length - 1;
    const whole = costs[last] + left(centres[last]);
    const way = centres.map((centre, place): Stretch => {
      const aim = place < last ? lattice.placeOf(centres[Math.min(last, place + AHEAD)]) : undefined;
      return { place, isOnTheWay: true, aim, beyond: aim ? whole - costs[place] - lattice.distanceTo(centre, aim) : 0 };
    });
    centres.forEach((centre, place) => this.stretches.set(centre, way[place]));
    // The last claims its neighbours first, since the best place to end may be in one of them.
    for (const place of [last, ...centres.keys()]) {
      const beside = { ...way[place], isOnTheWay: false };
      lattice.eachNeighbour(centres[place], (centre) => {
        if (!this.stretches.has(centre)) this.stretches.set(centre, beside);
      });
    }
  }

  /** An estimate of the metres that are left from a spot. Outside the corridor it is endless. */
  leftFrom(spot: NavNode): number {
    const stretch = this.stretches.get(this.lattice.centreOf(spot));
    if (!stretch) return Infinity;
    return stretch.aim ? this.lattice.distanceTo(spot, stretch.aim) + stretch.beyond : this.left(spot);
  }

  /** Notes that the search has come to a spot, and tells whether to go on from there. The end can always be reached. */
  enter(spot: NavNode): boolean {
    const stretch = this.stretches.get(this.lattice.centreOf(spot));
    if (stretch?.isOnTheWay) this.furthest = Math.max(this.furthest, stretch.place);
    return stretch !== undefined && stretch.place >= this.furthest - BEHIND;
  }
}
