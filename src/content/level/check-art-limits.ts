import type { World } from '../../ecs/index.ts';
import { Model } from '../../game/core/presentation.ts';
import type { SourceContext } from '../../rules/language/source-context.ts';
import { boundsOf, sizeOf, volumeOf } from '../../space/math/box.ts';
import { Scale } from '../../space/placement.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import type { Art } from '../art/art.ts';
import { ArtBudget } from '../art/budget/budget.ts';
import { cliffCost } from '../art/budget/land-cost.ts';
import { measureModel, type ModelCost } from '../art/budget/model-cost.ts';
import { roomCostEstimator, solidCost } from '../art/budget/terrain-cost.ts';
import { DEFAULT_SURFACE, textureLayersOf } from '../art/gltf/surfaces.ts';
import { ART_LIMITS, formatCount } from '../art/limits.ts';
import { MAX_SECTIONS } from '../art/models.ts';
import { layerSeconds } from '../art/sounds.ts';
import { isStock, type Catalogue } from './catalogue.ts';

interface Assembled {
  readonly catalogue: Catalogue;
  readonly art: Art;
  readonly terrain: Terrain;
}

/**
 * Reports an error at each definition that takes the level past one of `ART_LIMITS`. It works on estimates, before
 * anything is synthesised, decoded or built.
 * @param fileSeconds The length of each sound file, by recipe.
 */
export function checkArtLimits(level: Assembled, world: World, fileSeconds: ReadonlyMap<object, number>): void {
  checkSounds(level, fileSeconds);
  checkMaterials(level);
  checkPlacedModels(level, world, checkModels(level));
  checkTrim(level);
  checkSolidOverlap(level);
}

function checkSounds({ catalogue, art }: Assembled, fileSeconds: ReadonlyMap<object, number>): void {
  const count = new ArtBudget(ART_LIMITS.sounds, 'sounds', 'Remove those that nothing plays.');
  const seconds = new ArtBudget(
    ART_LIMITS.soundSeconds,
    'seconds of sound',
    'Shorten some, or lower their "variations".',
  );
  const work = new ArtBudget(ART_LIMITS.layerSeconds, 'seconds of synthesised layers', 'Give short layers a "length".');
  for (const { key, site } of catalogue.definitions('sounds')) {
    const sound = art.sounds.get(key);
    if (!sound) continue;
    count.spend(1, site);
    seconds.spend(fileSeconds.get(sound) ?? sound.length * sound.variations, site);
    work.spend(layerSeconds(sound), site);
  }
}

function checkMaterials({ catalogue, art }: Assembled): void {
  const layers = new ArtBudget(ART_LIMITS.materials, 'materials', 'Each different glTF texture counts as one.');
  for (const { site } of catalogue.definitions('materials')) layers.spend(1, site);
  const imported = new Set<string>();
  for (const { key, site } of catalogue.definitions('models')) {
    const model = art.models.get(key);
    const gltf = model && art.gltfs.get(model);
    if (!gltf) continue;
    const before = imported.size;
    for (const index of gltf.size.materials)
      for (const layer of textureLayersOf(gltf.surfaces[index ?? -1] ?? DEFAULT_SURFACE)) imported.add(layer.key);
    layers.spend(imported.size - before, site);
  }
}

/** Cached across levels. A stock model refers only to stock models, so its cost never changes. */
const stockCosts = new WeakMap<object, ModelCost | string>();

function checkModels({ catalogue, art }: Assembled): Map<string, ModelCost> {
  const budgets = (['parts', 'vertices', 'triangles'] as const).map((unit) => ({
    unit,
    budget: new ArtBudget(
      ART_LIMITS[unit],
      `${unit} in its models`,
      'Simplify some, or remove those that are not used.',
    ),
  }));
  const costs = new Map<string, ModelCost>();
  for (const definition of catalogue.definitions('models')) {
    const { key, site } = definition;
    const model = art.models.get(key);
    if (!model) continue;
    const cost = stockCosts.get(model) ?? measureModel(art, key);
    if (isStock(definition)) stockCosts.set(model, cost);
    // Stop at the first model over a limit. Each model that borrows it would be slow to count, and would repeat the
    // error.
    if (typeof cost === 'string') site.reportError(cost, true);
    if (typeof cost === 'string' || !budgets.every(({ unit, budget }) => budget.spend(cost[unit], site))) break;
    costs.set(key, cost);
  }
  return costs;
}

function checkPlacedModels({ catalogue, art }: Assembled, world: World, costs: ReadonlyMap<string, ModelCost>): void {
  const advice = 'Place fewer, or simplify their models.';
  const triangles = new ArtBudget(ART_LIMITS.placedTriangles, "triangles in its entities' models", advice);
  const stacks = new ArtBudget(ART_LIMITS.vertices, 'vertices in stacks of different heights', advice);
  const heights = new Set<string>();
  for (const { key, site } of catalogue.definitions('entities')) {
    const entity = world.named(key);
    const asset = world.exists(entity) ? world.get(entity, Model.asset) : '';
    const cost = costs.get(asset);
    if (!cost) continue;
    const { count } = art.models.get(asset)?.stack ?? {};
    const sections = count && Math.min(MAX_SECTIONS, Math.round(count * world.get(entity, Scale.y)));
    const times = count && sections ? sections / count : 1;
    triangles.spend(cost.triangles * times, site);
    // Each height of a stack is built as a model of its own.
    if (times !== 1 && heights.size < heights.add(`${sections} ${asset}`).size)
      stacks.spend(cost.vertices * times, site);
  }
}

function checkTrim({ catalogue, art, terrain }: Assembled): void {
  const advice = 'Build less, or give large rooms a style with less trim, such as "opening".';
  const vertices = new ArtBudget(ART_LIMITS.terrainVertices, 'vertices of trim, house fronts and solids', advice);
  const siteOf = (set: string, id: string): SourceContext | undefined => catalogue.find(set, id)?.site;
  const costOf = roomCostEstimator(terrain.rooms, art.styles);
  for (const room of terrain.rooms.all) {
    const [site, cost] = [siteOf('rooms', room.id), costOf(room)];
    if (!site) continue;
    if (cost <= ART_LIMITS.roomVertices) {
      if (vertices.spend(cost, site)) continue;
      return;
    }
    const { x, y, z } = sizeOf(room.bounds);
    site.reportError(
      `The trim and house fronts of this room, which is ${[x, y, z].map(formatCount).join(' by ')} m, would take about ${formatCount(cost)} vertices. A room may take ${formatCount(ART_LIMITS.roomVertices)}. Make it smaller, or give it a style with less trim, such as "opening".`,
      true,
    );
  }
  for (const solid of terrain.solids) {
    const site = siteOf('solids', solid.id);
    const cliffs = solid.shape === 'ground' && art.materials.get(solid.material)?.steep ? cliffCost(solid) : 0;
    if (site) vertices.spend(solidCost(solid) + cliffs, site);
  }
}

/** A level counts as at least this many cubic metres, since a small one has few cells of ambient occlusion to bake. */
const MIN_LEVEL_VOLUME = 50_000;

function checkSolidOverlap({ catalogue, terrain: { rooms, pieces } }: Assembled): void {
  if (pieces.length === 0) return;
  const boxes = [...rooms.all.map(({ bounds }) => bounds), ...pieces.map(({ hull }) => hull.bounds)];
  const level = Math.max(MIN_LEVEL_VOLUME, volumeOf(boundsOf(boxes.flatMap(({ min, max }) => [min, max]))));
  const advice = `Solids may fill the level's bounding box ${ART_LIMITS.solidOverlap} times over. Join those that overlap.`;
  const volume = new ArtBudget(ART_LIMITS.solidOverlap * level, 'cubic metres of solids', advice);
  for (const { solid, hull } of pieces) {
    const site = solid && catalogue.find('solids', solid.id)?.site;
    if (site) volume.spend(volumeOf(hull.bounds), site);
  }
}
