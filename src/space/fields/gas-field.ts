import type { FieldCell, ReadonlyCellLayer, ReadonlyWorld } from '../../ecs/index.ts';
import { boundsOf, expandBox } from '../math/box.ts';
import { distance, mix, raise, type Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { Rooms } from '../terrain/rooms.ts';
import { COST, type WorkMeter } from '../work/work-meter.ts';
import type { CellShape, SpatialField } from './field.ts';
import { GAS_CELL, GAS_SAMPLE, GasGrid, sampleAt, samplePoint, samplesIn, voxelOf, type GasNode } from './gas-grid.ts';
import type { Obstructions } from './obstructions.ts';
import { Fluid, GAS_LAYER } from './properties.ts';

/** A gas cell's `amount` is in hundredths of a litre at full density, its `y` is its voxel, and `extra` its node's mask. */
export const GAS_PER_LITRE = 100;
/** The amount that fills one sample's share of a voxel. */
export const GAS_PER_SAMPLE = GAS_PER_LITRE * 1000 * GAS_SAMPLE * GAS_SAMPLE * GAS_SAMPLE;
/** Gas that is thinner than this touches nothing. */
const MIN_TOUCH_DENSITY = 0.04;
/** The longest distance in metres between two points at which a ray is sampled. */
const RAY_STEP = 0.5;
/** Past this optical depth nothing gets through. */
const OPAQUE_DEPTH = 8;

const SAMPLE_COUNTS = Array.from({ length: 256 }, (_, mask) => samplesIn(mask).length);

/** A cell's density, where 1 is full. Gas that is poured into a sealed room can exceed that. */
export const gasDensityOf = ({ amount, extra }: FieldCell): number => amount / (GAS_PER_SAMPLE * SAMPLE_COUNTS[extra]);

/** e to the power of `-depth`, from operations that every JavaScript engine rounds alike. */
function attenuation(depth: number): number {
  const part = depth / 16;
  let share = 1 / (1 + part + (part * part) / 2 + (part * part * part) / 6);
  for (let squarings = 0; squarings < 4; squarings++) share *= share;
  return share;
}

/** Reads the gases of a World. */
export class GasField implements SpatialField {
  readonly id = GAS_LAYER;
  readonly cellSize = GAS_CELL;
  readonly layer: ReadonlyCellLayer;
  readonly grid: GasGrid;

  constructor(
    private readonly world: ReadonlyWorld,
    rooms: Rooms,
    private readonly obstructions: Obstructions,
    private readonly meter: WorkMeter,
  ) {
    this.layer = world.cells(GAS_LAYER);
    this.grid = new GasGrid(this.layer, rooms, obstructions);
  }

  sync(): void {
    this.obstructions.sync();
  }

  shapeOf(cell: FieldCell): CellShape | undefined {
    if (gasDensityOf(cell) < MIN_TOUCH_DENSITY) return undefined;
    const points = samplesIn(cell.extra).map((sample) => samplePoint(cell.x, cell.y, cell.z, sample));
    return { cell, box: expandBox(boundsOf(points), GAS_SAMPLE / 2), point: points[0] };
  }

  anchorOf({ x, y, z, extra }: FieldCell): Vec {
    const point = samplePoint(x, y, z, samplesIn(extra)[0]);
    const floor = this.obstructions.firstHit(point, raise(point, -GAS_SAMPLE)) ?? 1;
    return raise(point, 0.01 - floor * GAS_SAMPLE);
  }

  /** A door may have changed the voxel since the cell was written, so any shared sample is a match. */
  nodeOf({ column, y, extra }: FieldCell): GasNode | undefined {
    return this.grid.nodesOf(column, y).find(({ mask }) => mask & extra);
  }

  roomOf(cell: FieldCell): Room | undefined {
    return this.nodeOf(cell)?.room;
  }

  cellsIn(node: GasNode): FieldCell[] {
    return node.column.cells.filter(
      (cell) => cell.y === node.y && (cell.extra === node.mask || this.nodeOf(cell) === node),
    );
  }

  neighboursOf(cell: FieldCell): FieldCell[] {
    const node = this.nodeOf(cell);
    if (!node) return [];
    const found = this.cellsIn(node).filter((other) => other !== cell);
    for (const { to } of this.grid.edgesOf(node)) if (to) found.push(...this.cellsIn(to));
    return found;
  }

  /** The cells of the node that a point is in. */
  cellsAround(point: Vec): FieldCell[] {
    const [x, z] = [voxelOf(point.x), voxelOf(point.z)];
    if (this.layer.within(x - 1, z - 1, x + 1, z + 1).length === 0) return [];
    this.sync();
    const node = this.grid.nodeAt(point);
    return node ? this.cellsIn(node) : [];
  }

  /** The optical depth of one metre at the sample nearest to a point. */
  extinctionAt(point: Vec): number {
    const cells = this.layer.cellsAt(voxelOf(point.x), voxelOf(point.z));
    if (cells.length === 0) return 0;
    const [y, bit] = [voxelOf(point.y), 1 << sampleAt(point)];
    let extinction = 0;
    for (const cell of cells)
      if (cell.y === y && cell.extra & bit)
        extinction += Math.min(1, gasDensityOf(cell)) * this.world.get(cell.owner, Fluid.opacity);
    return extinction;
  }

  /**
   * The fraction of light that gets along a line through the gases, by the Beer-Lambert law. Sight, the light model and
   * the renderer all follow this.
   */
  transmittance(from: Vec, to: Vec): number {
    if (this.layer.size === 0) return 1;
    const metres = distance(from, to);
    const steps = Math.ceil(metres / RAY_STEP);
    this.meter.units += COST.fieldCell * steps;
    let depth = 0;
    for (let step = 0; step < steps && depth < OPAQUE_DEPTH; step++)
      depth += (this.extinctionAt(mix(from, to, (step + 0.5) / steps)) * metres) / steps;
    return depth < OPAQUE_DEPTH ? attenuation(depth) : 0;
  }
}
