import type { FieldCell } from '../../ecs/index.ts';
import type { Substance } from './substance.ts';

/**
 * A solver's record of one cell. It points straight at the cells round it, so a step looks nothing up. It is only a cache.
 * @template Place What the solver knows of the cell's surroundings.
 */
export class FlowNode<Place> {
  /** Undefined until it is worked out, and again after any cell has come or gone nearby. */
  place: Place | undefined = undefined;
  /** The nodes whose outflows depend on this one's values. It is set with `place`. */
  dependents: readonly FlowNode<Place>[] = [];
  /** What this step will add to its amount, and its `extra` after the step. They are valid while it is touched. */
  change = 0;
  nextExtra = 0;
  /** Whether it gave or took in the step in which it was touched. */
  hasFlowed = false;
  /** The last steps in which its outflows were worked out, and in which a write to it was planned. */
  visitedIn = 0;
  touchedIn = 0;

  constructor(
    readonly cell: FieldCell,
    public substance: Substance,
  ) {}
}
