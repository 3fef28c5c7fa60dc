// The geometry that gases flow through: voxels of 1 m, each sampled at 2 × 2 × 2 points. The samples of a voxel that can
// see each other form one node, so a thin wall through a voxel still holds.
import type { CellColumn, ReadonlyCellLayer } from '../../ecs/index.ts';
import type { Box } from '../math/box.ts';
import { distance, raise, vec, type Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { Rooms } from '../terrain/rooms.ts';
import type { AirGap, Obstructions } from './obstructions.ts';

/** The side of a voxel, and the distance between samples, in metres. */
export const GAS_CELL = 1;
export const GAS_SAMPLE = GAS_CELL / 2;
/** Bits 0, 1 and 2 of a sample's number choose the upper half of the voxel along x, y and z. */
const SAMPLES = [0, 1, 2, 3, 4, 5, 6, 7];

export interface GasNode {
  readonly column: CellColumn;
  readonly y: number;
  /** A bit for each of its samples. */
  readonly mask: number;
  readonly samples: number;
  readonly room: Room | undefined;
}

export interface GasEdge {
  /** Undefined for the way out through the top of an outdoor room. */
  readonly to: GasNode | undefined;
  /** How many pairs of samples see each other across it, from 1 to 4. */
  readonly links: number;
  /** 1 if it leads up, -1 if down, and otherwise 0. */
  readonly rise: number;
}

interface Node extends GasNode {
  edges: readonly GasEdge[] | undefined;
}

interface ColumnCache {
  readonly voxels: Map<number, readonly Node[]>;
  /** The air over each of the column's four lines of samples. */
  readonly air: readonly (readonly AirGap[])[];
}

export const samplesIn = (mask: number): number[] => SAMPLES.filter((sample) => mask & (1 << sample));

export function samplePoint(x: number, y: number, z: number, sample: number): Vec {
  const along = (voxel: number, bit: number): number => voxel * GAS_CELL + (sample & bit ? 1.5 : 0.5) * GAS_SAMPLE;
  return vec(along(x, 1), along(y, 2), along(z, 4));
}

export const voxelOf = (metres: number): number => Math.floor(metres / GAS_CELL);

/** The nodes and edges of the voxels. They are a pure function of the obstructions, and so only a cache. */
export class GasGrid {
  private readonly columns = new Map<CellColumn, ColumnCache>();

  constructor(
    private readonly layer: ReadonlyCellLayer,
    private readonly rooms: Rooms,
    private readonly obstructions: Obstructions,
  ) {
    obstructions.onChange((box) => this.forget(box));
  }

  nodesOf(column: CellColumn, y: number): readonly GasNode[] {
    let cache = this.columns.get(column);
    if (!cache) {
      const lines = [0, 1, 4, 5].map((sample) => samplePoint(column.x, 0, column.z, sample));
      this.columns.set(
        column,
        (cache = { voxels: new Map(), air: lines.map(({ x, z }) => this.obstructions.airAt(x, z)) }),
      );
    }
    let nodes = cache.voxels.get(y);
    if (!nodes) cache.voxels.set(y, (nodes = this.findNodes(column, y, cache)));
    return nodes;
  }

  /** The node that a point is in. Beside a wall, that is the one with the nearest sample on the point's own side. */
  nodeAt(point: Vec): GasNode | undefined {
    const near: { node: GasNode; at: Vec }[] = [];
    const around = (metres: number): number[] => [...new Set([voxelOf(metres - 0.45), voxelOf(metres + 0.45)])];
    for (const x of around(point.x))
      for (const z of around(point.z))
        for (const y of around(point.y))
          for (const node of this.nodesOf(this.layer.column(x, z), y))
            for (const sample of samplesIn(node.mask)) near.push({ node, at: samplePoint(x, y, z, sample) });
    const nearest = near.toSorted((a, b) => distance(a.at, point) - distance(b.at, point));
    return this.obstructions.firstInSight(nearest, ({ at }) => [at, point])?.node;
  }

  edgesOf(from: GasNode): readonly GasEdge[] {
    return ((from as Node).edges ??= this.findEdges(from));
  }

  private findNodes(column: CellColumn, y: number, { air }: ColumnCache): Node[] {
    const points = SAMPLES.map((sample) => samplePoint(column.x, y, column.z, sample));
    const isAir = (sample: number): boolean =>
      air[(sample & 1) | ((sample >> 2) << 1)].some(
        ({ bottom, top }) => bottom < points[sample].y && points[sample].y < top,
      );
    const left = new Set(SAMPLES.filter(isAir));
    const nodes: Node[] = [];
    for (const first of left) {
      const joined = [first];
      left.delete(first);
      for (const sample of joined) {
        for (const next of [sample ^ 1, sample ^ 2, sample ^ 4]) {
          if (!left.has(next) || !this.obstructions.isOpen(points[sample], points[next])) continue;
          left.delete(next);
          joined.push(next);
        }
      }
      const mask = joined.reduce((bits, sample) => bits | (1 << sample), 0);
      nodes.push({ column, y, mask, samples: joined.length, room: this.rooms.at(points[first]), edges: undefined });
    }
    return nodes;
  }

  private findEdges({ column, y, mask }: GasNode): GasEdge[] {
    const edges = new Map<GasNode | undefined, GasEdge>();
    for (const sample of samplesIn(mask)) {
      const from = samplePoint(column.x, y, column.z, sample);
      for (const bit of [1, 2, 4]) {
        const step = (axis: number): number => (axis === bit ? (sample & bit ? 1 : -1) : 0);
        const [x, up, z] = [column.x + step(1), y + step(2), column.z + step(4)];
        const to = this.nodesOf(this.layer.column(x, z), up).find((node) => node.mask & (1 << (sample ^ bit)));
        if (to && this.obstructions.isOpen(from, samplePoint(x, up, z, sample ^ bit)))
          edges.set(to, { to, links: (edges.get(to)?.links ?? 0) + 1, rise: step(2) });
      }
      if (this.isUnderSky(from))
        edges.set(undefined, { to: undefined, links: (edges.get(undefined)?.links ?? 0) + 1, rise: 1 });
    }
    return [...edges.values()];
  }

  private isUnderSky(point: Vec): boolean {
    const above = raise(point, GAS_SAMPLE);
    const exit = this.rooms.exit(point, above);
    return exit?.room?.sky === true && this.obstructions.firstHit(point, above) === exit.fraction;
  }

  private forget({ min, max }: Box): void {
    const [west, east, north, south] = [voxelOf(min.x) - 1, voxelOf(max.x) + 1, voxelOf(min.z) - 1, voxelOf(max.z) + 1];
    for (const [column, { voxels }] of this.columns) {
      const { x, z } = column;
      if (x < west || x > east || z < north || z > south) continue;
      // The outermost ring keeps its nodes, which the columns beyond it refer to.
      if (x > west && x < east && z > north && z < south) this.columns.delete(column);
      for (const nodes of voxels.values()) for (const node of nodes) node.edges = undefined;
      this.layer.markChanged(column);
    }
  }
}
