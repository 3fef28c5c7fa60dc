import type { Entity, FieldCell, ReadonlyCellLayer, ReadonlyWorld } from '../../ecs/index.ts';
import { boundsOf, expandBox } from '../math/box.ts';
import { clamp } from '../math/scalar.ts';
import { raise, type Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { Rooms } from '../terrain/rooms.ts';
import type { WorkMeter } from '../work/work-meter.ts';
import type { CellShape, SpatialField } from './field.ts';
import { GAS_CELL, GAS_SAMPLE, GasGrid, samplePoint, samplesIn, voxelOf, type GasNode } from './gas-grid.ts';
import { GasOptics } from './gas-optics.ts';
import type { Obstructions } from './obstructions.ts';
import { Fluid, GAS_LAYER } from './properties.ts';

/** A gas cell's `amount` is in hundredths of a litre at full density, its `y` is its voxel, and `extra` its node's mask. */
export const GAS_PER_LITRE = 100;
/** The amount that fills one sample's share of a voxel. */
export const GAS_PER_SAMPLE = GAS_PER_LITRE * 1000 * GAS_SAMPLE * GAS_SAMPLE * GAS_SAMPLE;
/** Gas that is thinner than this touches nothing. */
const MIN_TOUCH_DENSITY = 0.04;

const SAMPLE_COUNTS = Array.from({ length: 256 }, (_, mask) => samplesIn(mask).length);

/** A cell's density, where 1 is full. Gas that is poured into a sealed room can exceed that. */
export const gasDensityOf = ({ amount, extra }: FieldCell): number => amount / (GAS_PER_SAMPLE * SAMPLE_COUNTS[extra]);

/** Reads the gases of a World. */
export class GasField implements SpatialField {
  readonly id = GAS_LAYER;
  readonly cellSize = GAS_CELL;
  readonly overhang = 0;
  readonly layer: ReadonlyCellLayer;
  readonly grid: GasGrid;
  /** A cell's samples never change. */
  private readonly shapes = new WeakMap<FieldCell, CellShape>();
  readonly optics: GasOptics;

  constructor(
    world: ReadonlyWorld,
    rooms: Rooms,
    private readonly obstructions: Obstructions,
    meter: WorkMeter,
  ) {
    this.layer = world.cells(GAS_LAYER);
    this.grid = new GasGrid(this.layer, rooms, obstructions);
    this.optics = new GasOptics(this.layer, this.grid, meter, {
      sync: () => this.sync(),
      opacityOf: (owner) => world.get(owner, Fluid.opacity),
      densityOf: gasDensityOf,
    });
  }

  sync(): void {
    this.obstructions.sync();
  }

  shapeOf(cell: FieldCell): CellShape | undefined {
    if (gasDensityOf(cell) < MIN_TOUCH_DENSITY) return undefined;
    let shape = this.shapes.get(cell);
    if (shape) return shape;
    const points = samplesIn(cell.extra).map((sample) => samplePoint(cell.x, cell.y, cell.z, sample));
    this.shapes.set(cell, (shape = { cell, box: expandBox(boundsOf(points), GAS_SAMPLE / 2), point: points[0] }));
    return shape;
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

  /** One cloud's density at a point, from 0 to 1. It varies smoothly with height, so that ducking a little helps a little. */
  densityOf(cloud: Entity, point: Vec): number {
    const [x, z] = [voxelOf(point.x), voxelOf(point.z)];
    if (!this.layer.within(x - 1, z - 1, x + 1, z + 1).some(({ owner }) => owner === cloud)) return 0;
    this.sync();
    const node = this.grid.nodeAt(point);
    if (!node) return 0;
    const densityIn = (each: GasNode): number =>
      this.cellsIn(each).reduce((sum, cell) => sum + (cell.owner === cloud ? gasDensityOf(cell) : 0), 0);
    const offset = clamp(point.y / GAS_CELL - node.y - 0.5, -0.5, 0.5);
    const next = this.grid.edgesOf(node).find(({ to, rise }) => to && rise * offset > 0)?.to ?? node;
    return Math.min(1, densityIn(node) + (densityIn(next) - densityIn(node)) * Math.abs(offset));
  }

  /** The fraction of light that gets along a line through the gases. Sight, the light model and the renderer all follow it. */
  transmittance(from: Vec, to: Vec): number {
    return this.layer.size === 0 ? 1 : this.optics.transmittance(from, to);
  }
}
