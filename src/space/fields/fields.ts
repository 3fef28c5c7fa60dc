import type { CellGroup, Entity, ReadonlyWorld } from '../../ecs/index.ts';
import type { Bodies } from '../collision/bodies.ts';
import { boundsOf, expandBox, intersects, type Box } from '../math/box.ts';
import type { Terrain } from '../terrain/terrain.ts';
import type { WorkBudget } from '../work/work-budget.ts';
import { COST } from '../work/work-meter.ts';
import type { CellShape, Region, SpatialField } from './field.ts';
import { GasField } from './gas-field.ts';
import { LiquidField } from './liquid-field.ts';
import { Obstructions } from './obstructions.ts';
import { SurfaceField } from './surface-field.ts';
import { SurfaceGrid, type TerrainProbe } from './surface-grid.ts';

function makeRegion(field: SpatialField, group: CellGroup): Region | undefined {
  const { cells } = group;
  let known: CellShape[] | undefined;
  const shapesOf = (): CellShape[] =>
    (known ??= cells.map((cell) => field.shapeOf(cell)).filter((shape) => shape !== undefined));
  const size = field.boundsOf ? cells.length : shapesOf().length;
  if (size === 0) return undefined;
  const bounds = field.boundsOf?.(cells) ?? {
    min: boundsOf(shapesOf().map(({ box }) => box.min)).min,
    max: boundsOf(shapesOf().map(({ box }) => box.max)).max,
  };
  return {
    field,
    group,
    size,
    bounds,
    get shapes() {
      return shapesOf();
    },
  };
}

/** The fields of a World, and the regions that their cells give to entities. */
export class Fields {
  readonly liquids: LiquidField;
  readonly gases: GasField;
  readonly surfaces: SurfaceField;
  /** In the order of their layers. */
  readonly all: readonly SpatialField[];
  readonly obstructions: Obstructions;
  private readonly regions = new WeakMap<CellGroup, { version: number; region: Region | undefined }>();

  constructor(
    world: ReadonlyWorld,
    terrain: Terrain,
    bodies: Bodies,
    private readonly budget: WorkBudget,
    probe: TerrainProbe,
  ) {
    this.obstructions = new Obstructions(world, terrain, bodies, (work) => budget.unmetered(work));
    this.liquids = new LiquidField(world, terrain.rooms, this.obstructions);
    this.gases = new GasField(world, terrain.rooms, this.obstructions, budget.meter);
    this.surfaces = new SurfaceField(world, new SurfaceGrid(terrain, probe), this.obstructions);
    this.all = [this.liquids, this.gases, this.surfaces];
  }

  /** The body of an entity that owns cells, unless they all hold too little to touch anything. */
  regionOf(entity: Entity): Region | undefined {
    for (const field of this.all) {
      const group = field.layer.groupOf(entity);
      if (group) return this.regionOfGroup(field, group);
    }
    return undefined;
  }

  /** The regions whose bounds meet a box, by field and then oldest first. */
  regionsWithin(box: Box, counts?: (owner: Entity) => boolean): Region[] {
    const found: Region[] = [];
    for (const field of this.all) {
      this.budget.charge(COST.fieldCell * field.layer.groups.length);
      for (const group of field.layer.groups) {
        const region = counts?.(group.owner) === false ? undefined : this.regionOfGroup(field, group);
        if (region && intersects(region.bounds, box)) found.push(region);
      }
    }
    return found;
  }

  /** The cells of a region that meet a box, in the order of `compareCells`. */
  shapesWithin(region: Region, box: Box): CellShape[] {
    const { field, group, size } = region;
    const { min, max } = expandBox(box, field.overhang);
    const [west, north, east, south] = [min.x, min.z, max.x, max.z].map((metres) =>
      Math.floor(metres / field.cellSize),
    );
    const columns = (east - west + 1) * (south - north + 1);
    this.budget.charge(COST.fieldCell * Math.min(size, 4 * columns));
    if (4 * columns > size) return region.shapes.filter((shape) => intersects(shape.box, box));
    const found: CellShape[] = [];
    for (const cell of field.layer.within(west, north, east, south)) {
      const shape = cell.group === group ? field.shapeOf(cell) : undefined;
      if (shape && intersects(shape.box, box)) found.push(shape);
    }
    return found;
  }

  private regionOfGroup(field: SpatialField, group: CellGroup): Region | undefined {
    field.sync();
    const known = this.regions.get(group);
    if (known?.version === group.version) return known.region;
    const region = makeRegion(field, group);
    this.regions.set(group, { version: group.version, region });
    return region;
  }
}
