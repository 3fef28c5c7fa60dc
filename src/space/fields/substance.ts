import { typeOf } from '../../ecs/index.ts';
import type { CellGroup, CellLayer, Entity, FieldCell, ReadonlyWorld } from '../../ecs/index.ts';
import { Fluid, Spreads } from './properties.ts';

/** The constants of a group of cells. */
export interface Substance {
  /** Cells with the same key mix. Different types never do, so each is conserved. */
  readonly key: number;
  readonly flows: boolean;
  readonly density: number;
  /** In micrometres. */
  readonly film: number;
  /** 1 for water, and less for what is thicker. */
  readonly mobility: number;
  readonly seeps: boolean;
  readonly halfLife: number;
}

export const substanceKey = (type: Entity, flows: boolean): number => 2 * type + Number(flows);

export function substanceOf(world: ReadonlyWorld, entity: Entity): Substance {
  const flows = world.get(entity, Fluid.flows);
  return {
    key: substanceKey(typeOf(world, entity), flows),
    flows,
    density: world.get(entity, Fluid.density),
    film: Math.round(world.get(entity, Fluid.film) * 1e6),
    mobility: Math.min(1, 0.2 / world.get(entity, Spreads.period)),
    seeps: world.get(entity, Spreads.seeps),
    halfLife: world.get(entity, Fluid.halfLife),
  };
}

const isSameSubstance = (a: Substance, b: Substance): boolean =>
  a.key === b.key &&
  a.density === b.density &&
  a.film === b.film &&
  a.mobility === b.mobility &&
  a.seeps === b.seeps &&
  a.halfLife === b.halfLife;

/** The substance of each group of a layer. */
export class Substances {
  private readonly known = new WeakMap<CellGroup, Substance>();
  private last: { readonly group: CellGroup; readonly substance: Substance } | undefined;

  constructor(
    private readonly world: ReadonlyWorld,
    private readonly layer: CellLayer,
  ) {}

  of({ group }: FieldCell): Substance {
    // Neighbouring cells mostly have one owner.
    if (this.last?.group !== group) this.last = { group, substance: this.known.get(group) ?? this.read(group) };
    return this.last.substance;
  }

  /** Reads every group's properties again, and marks the cells of those that have changed. */
  refresh(): void {
    this.last = undefined;
    for (const group of this.layer.groups) {
      const before = this.known.get(group);
      const now = this.read(group);
      if (before && isSameSubstance(before, now)) continue;
      for (const { column } of group.cells) this.layer.markChanged(column);
    }
  }

  private read(group: CellGroup): Substance {
    const substance = substanceOf(this.world, group.owner);
    this.known.set(group, substance);
    return substance;
  }
}
