// How gases block light. Their extinction is a smooth field: it has a value at each sample of the gas grid, and is trilinear
// between them. The renderer uploads the same values as a texture, and integrates them in the same way.
import type { Entity, FieldCell, ReadonlyCellLayer } from '../../ecs/index.ts';
import { distance, type Vec } from '../math/vector.ts';
import { COST, type WorkMeter } from '../work/work-meter.ts';
import { GAS_CELL, GAS_SAMPLE, type GasGrid, type GasNode } from './gas-grid.ts';

/** The longest distance in metres between two points at which a ray is sampled. */
export const GAS_RAY_STEP = 0.5;
/** Past this optical depth nothing gets through. */
const OPAQUE_DEPTH = 8;
/** A sample takes this share of its value from each of the three voxels beside it, as linear interpolation would. */
const NEIGHBOUR_SHARE = 0.25;
const AXES = ['x', 'y', 'z'] as const;
/** A voxel, and the six that share a face with it. */
export const VOXEL_AND_NEIGHBOURS = [
  [0, 0, 0],
  [-1, 0, 0],
  [1, 0, 0],
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
] as const;

/** One number for each voxel within 65 km of the origin. */
export const voxelKey = (x: number, y: number, z: number): number => (x * 0x2_0000 + y) * 0x2_0000 + z;

/** e to the power of `-depth`, from operations that every JavaScript engine rounds alike. */
function attenuation(depth: number): number {
  const part = depth / 16;
  let share = 1 / (1 + part + (part * part) / 2 + (part * part * part) / 6);
  for (let squarings = 0; squarings < 4; squarings++) share *= share;
  return share;
}

interface Gases {
  sync(): void;
  opacityOf(owner: Entity): number;
  densityOf(cell: FieldCell): number;
}

/** Everything that it stores is a cache of the present state. */
export class GasOptics {
  private version = 0;
  private layerVersion = -1;
  private readonly opacities = new Map<Entity, number>();
  private readonly voxels = new Map<number, readonly number[] | null>();
  /** The box outside which the extinction is 0. */
  private readonly min = { x: 0, y: 0, z: 0 };
  private readonly max = { x: 0, y: 0, z: 0 };

  constructor(
    private readonly layer: ReadonlyCellLayer,
    private readonly grid: GasGrid,
    private readonly meter: WorkMeter,
    private readonly gases: Gases,
  ) {}

  /** Catches up with the World. It returns a number that rises whenever the extinction may have changed. */
  refresh(): number {
    const { layer, gases, opacities, min, max } = this;
    gases.sync();
    const isKnown = ({ owner }: { owner: Entity }): boolean => opacities.get(owner) === gases.opacityOf(owner);
    if (this.layerVersion === layer.version && layer.groups.every(isKnown)) return this.version;
    this.layerVersion = layer.version;
    this.voxels.clear();
    opacities.clear();
    for (const axis of AXES) [min[axis], max[axis]] = [Infinity, -Infinity];
    for (const { owner, cells } of layer.groups) {
      opacities.set(owner, gases.opacityOf(owner));
      if (opacities.get(owner) === 0) continue;
      for (const { x, y, z } of cells) {
        [min.x, min.y, min.z] = [Math.min(min.x, x), Math.min(min.y, y), Math.min(min.z, z)];
        [max.x, max.y, max.z] = [Math.max(max.x, x), Math.max(max.y, y), Math.max(max.z, z)];
      }
    }
    for (const axis of AXES) [min[axis], max[axis]] = [(min[axis] - 1) * GAS_CELL, (max[axis] + 2) * GAS_CELL];
    return ++this.version;
  }

  /** The optical depth of one metre of a cell's gas. Call `refresh` first. */
  extinctionOf(cell: FieldCell): number {
    return Math.min(1, this.gases.densityOf(cell)) * (this.opacities.get(cell.owner) ?? 0);
  }

  /** The extinction at a voxel's eight samples, or null if no gas is near. Call `refresh` first. */
  samplesOf(x: number, y: number, z: number): readonly number[] | null {
    const key = voxelKey(x, y, z);
    let samples = this.voxels.get(key);
    if (samples === undefined) this.voxels.set(key, (samples = this.findSamples(x, y, z)));
    return samples;
  }

  /** The fraction of light that gets along a line, by the Beer-Lambert law. */
  transmittance(from: Vec, to: Vec): number {
    this.refresh();
    const { min, max } = this;
    if (min.x > max.x) return 1;
    let [enter, leave] = [0, 1];
    for (const axis of AXES) {
      const run = to[axis] - from[axis] || 1e-9;
      const [low, high] = [(min[axis] - from[axis]) / run, (max[axis] - from[axis]) / run];
      [enter, leave] = [Math.max(enter, Math.min(low, high)), Math.min(leave, Math.max(low, high))];
    }
    const metres = (leave - enter) * distance(from, to);
    if (metres <= 0) return 1;
    const steps = Math.ceil(metres / GAS_RAY_STEP);
    this.meter.units += 4 * COST.fieldCell * steps;
    let depth = 0;
    for (let step = 0; step < steps && depth < OPAQUE_DEPTH; step++) {
      const at = enter + ((leave - enter) * (step + 0.5)) / steps;
      const [x, y, z] = [from.x + (to.x - from.x) * at, from.y + (to.y - from.y) * at, from.z + (to.z - from.z) * at];
      depth += (this.extinctionAt(x / GAS_SAMPLE - 0.5, y / GAS_SAMPLE - 0.5, z / GAS_SAMPLE - 0.5) * metres) / steps;
    }
    return depth < OPAQUE_DEPTH ? attenuation(depth) : 0;
  }

  /** The coordinates are in samples, which lie at whole numbers. */
  private extinctionAt(x: number, y: number, z: number): number {
    let sum = 0;
    for (let corner = 0; corner < 8; corner++) {
      const across = Math.floor(x) + (corner & 1);
      const up = Math.floor(y) + ((corner >> 1) & 1);
      const along = Math.floor(z) + (corner >> 2);
      const samples = this.samplesOf(across >> 1, up >> 1, along >> 1);
      if (!samples) continue;
      const weight = (1 - Math.abs(x - across)) * (1 - Math.abs(y - up)) * (1 - Math.abs(z - along));
      sum += weight * samples[(across & 1) | ((up & 1) << 1) | ((along & 1) << 2)];
    }
    return sum;
  }

  private extinctionIn({ column, y }: GasNode, sample: number): number {
    let sum = 0;
    for (const cell of column.cells) if (cell.y === y && cell.extra & (1 << sample)) sum += this.extinctionOf(cell);
    return sum;
  }

  private findSamples(x: number, y: number, z: number): number[] | null {
    const { layer, grid } = this;
    const isNear = VOXEL_AND_NEIGHBOURS.some((step) =>
      layer.cellsAt(x + step[0], z + step[2]).some((cell) => cell.y === y + step[1]),
    );
    if (!isNear) return null;
    const around = VOXEL_AND_NEIGHBOURS.map((step) =>
      grid.nodesOf(layer.column(x + step[0], z + step[2]), y + step[1]),
    );
    const samples = [0, 0, 0, 0, 0, 0, 0, 0];
    for (const node of around[0]) {
      const edges = grid.edgesOf(node);
      for (let sample = 0; sample < 8; sample++) {
        if (!(node.mask & (1 << sample))) continue;
        const own = this.extinctionIn(node, sample);
        let [blended, limit] = [own, Infinity];
        for (let axis = 0; axis < 3; axis++) {
          // The samples on both sides of this one along the axis have this number: one in this voxel, and one in the next.
          const other = sample ^ (1 << axis);
          const inside = node.mask & (1 << other) ? undefined : nodeWith(around[0], other);
          const outside = nodeWith(around[1 + 2 * axis + ((sample >> axis) & 1)], other);
          // With air just beyond a thin wall, a sample is no thicker than that air, or it would be interpolated through.
          if (inside) limit = Math.min(limit, this.extinctionIn(inside, other));
          if (!outside) continue;
          const beyond = this.extinctionIn(outside, other);
          if (edges.some(({ to }) => to === outside)) blended += NEIGHBOUR_SHARE * (beyond - own);
          else limit = Math.min(limit, beyond);
        }
        samples[sample] = Math.min(blended, limit);
      }
    }
    return samples;
  }
}

function nodeWith(nodes: readonly GasNode[], sample: number): GasNode | undefined {
  for (const node of nodes) if (node.mask & (1 << sample)) return node;
  return undefined;
}
