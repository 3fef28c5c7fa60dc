import type { Gltf } from '../gltf/read-gltf.ts';
import { ART_LIMITS, formatCount } from '../limits.ts';
import type { ModelSpec, PartSpec } from '../models.ts';

/** The size of a model with its repeats, mirrors and borrowed models expanded. */
export interface ModelCost {
  parts: number;
  vertices: number;
  triangles: number;
}

interface Library {
  readonly models: ReadonlyMap<string, ModelSpec>;
  readonly gltfs?: ReadonlyMap<ModelSpec, Gltf>;
}

/** The default number of sides for a round shape of this radius. */
export const sidesFor = (radius: number): number => Math.min(20, Math.max(4, 2 * Math.round(Math.sqrt(radius) * 20)));

/** How many times each edge of a boulder's icosahedron is cut, for its largest radius. */
export const boulderDetailFor = (radius: number): number => (radius < 0.4 ? 1 : radius < 0.7 ? 2 : 4);

const largest = (...columns: (number | readonly number[] | undefined)[]): number =>
  Math.max(...columns.flatMap((column) => column ?? []));

function rowsIn(table: object, smooth = 1): number {
  const lengths = Object.values(table).map((column: unknown) => (Array.isArray(column) ? column.length : 1));
  return (Math.max(...lengths) - 1) * smooth + 1;
}

/**
 * Estimates the size of one part's own shape, as `view/modelling/` builds it. Creases are not counted, so the estimate
 * is a little low.
 */
function shapeCost(part: PartSpec): [vertices: number, triangles: number] {
  const { box, cylinder, sphere, ring, lathe, tube, extrude, smooth, folds = [0] } = part;
  const roundShapeCost = (
    rings: number,
    radius: number,
    sides = Math.max(sidesFor(radius), 4 * folds[0]),
  ): [number, number] => {
    const around = part.sides ?? sides;
    const triangles = 2 * around * (rings - 1);
    return [part.flat ? 3 * triangles : (around + 1) * rings, triangles];
  };
  if (box) return part.bevel ? [132, 44] : part.taper || part.flat ? [36, 12] : [24, 12];
  if (part.boulder) {
    const edge = 1 + boulderDetailFor(largest(part.boulder));
    return [60 * edge * edge, 20 * edge * edge];
  }
  if (cylinder) return roundShapeCost(part.flat ? 3 : 6, largest(cylinder[0], cylinder[2]));
  if (ring) return roundShapeCost(ring[1] < 0.012 ? 5 : 7, 0, sidesFor(ring[0]) + 4);
  if (lathe) return roundShapeCost(rowsIn(lathe, smooth), largest(lathe.radius));
  if (tube) return roundShapeCost(rowsIn(tube, smooth) + 2, largest(tube.radius));
  if (sphere) {
    const sides = part.sides ?? Math.max(6, sidesFor(largest(sphere)));
    return roundShapeCost(Math.max(4, Math.ceil(sides * 0.6)) + 1, 0, sides);
  }
  const triangles = extrude ? extrude.x.length * (smooth ?? 1) * (part.bevel ? 8 : 4) - 4 : 0;
  return [3 * triangles, triangles];
}

/**
 * Estimates a model's size without building it. The limit on parts bounds the work, however the repeats multiply.
 * @returns The cost, or an error message if the model exceeds a limit.
 */
export function measureModel({ models, gltfs }: Library, key: string): ModelCost | string {
  const { modelParts, modelVertices, modelTriangles, modelJoints, modelDepth } = ART_LIMITS;
  const cost = { parts: 0, vertices: 0, triangles: 0 };
  let [isTooDeep, joints] = [false, 0];

  function addPart(part: PartSpec, outerCopies: number, within: readonly string[]): void {
    if (cost.parts > modelParts) return;
    const copies = outerCopies * (part.repeat?.count ?? 1) * (1 << (part.mirror?.length ?? 0));
    const [vertices, triangles] = shapeCost(part);
    cost.parts += copies;
    cost.vertices += copies * vertices * (part.twoSided ? 2 : 1);
    cost.triangles += copies * triangles * (part.twoSided ? 2 : 1);
    for (const child of part.parts ?? []) addPart(child, copies, within);
    if (part.model !== undefined && !within.includes(part.model)) addModel(part.model, copies, [...within, part.model]);
  }

  function addModel(name: string, copies: number, within: readonly string[]): void {
    const lineage = new Set<ModelSpec>();
    for (let model = models.get(name); model && !lineage.has(model); model = models.get(model.like ?? '')) {
      isTooDeep ||= lineage.add(model).size > modelDepth || within.length > modelDepth;
      if (isTooDeep) return;
    }
    const isRoot = within.length === 1;
    const sections = isRoot ? ([...lineage].find(({ stack }) => stack)?.stack?.count ?? 1) : 1;
    for (const model of lineage) {
      const file = gltfs?.get(model)?.size;
      for (const unit of ['parts', 'vertices', 'triangles'] as const)
        cost[unit] += copies * sections * (file?.[unit] ?? 0);
      for (const part of model.parts) addPart(part, copies * sections, within);
      if (isRoot) joints += Object.keys(model.joints).length;
    }
  }

  addModel(key, 1, [key]);
  const over = (count: string, limit: number): string =>
    `With its repeats, mirrors and borrowed models, this model has ${count}. A model may have ${formatCount(limit)}.`;
  if (isTooDeep) return `Models may borrow one another, or be like one another, ${modelDepth} deep.`;
  if (cost.parts > modelParts) return over(`${formatCount(cost.parts)} parts or more`, modelParts);
  if (cost.vertices > modelVertices) return over(`about ${formatCount(cost.vertices)} vertices`, modelVertices);
  if (cost.triangles > modelTriangles) return over(`about ${formatCount(cost.triangles)} triangles`, modelTriangles);
  return joints > modelJoints ? over(`${formatCount(joints)} joints`, modelJoints) : cost;
}
