import type { World } from '../../ecs/index.ts';
import { Model } from '../../game/core/presentation.ts';
import { quote } from '../../rules/language/source-context.ts';
import { nameOfKey } from '../../rules/names.ts';
import type { Hull } from '../../space/collision/hull.ts';
import { vec } from '../../space/math/vector.ts';
import { Shape } from '../../space/placement.ts';
import type { Art } from '../art/art.ts';
import { collisionHullsOf, collisionNodesOf } from '../art/gltf/collision.ts';
import { ART_LIMITS } from '../art/limits.ts';
import type { ModelSpec } from '../art/models.ts';
import type { Catalogue } from './catalogue.ts';

/** The model that gives this one its glTF file: itself, or the nearest that it is `like`. */
function sourceOf({ models }: Art, key: string): ModelSpec | undefined {
  const lineage = new Set([models.get(key)]);
  for (const model of lineage) {
    if (!model || model.file !== undefined) return model;
    lineage.add(models.get(model.like ?? ''));
  }
  return undefined;
}

/** Returns `Level.modelHulls`. A model's hulls are built when first needed, which is after its file has been read. */
export function modelHullsFrom(art: Art): (model: string) => readonly Hull[] {
  const known = new Map<string, readonly Hull[]>();
  const build = (key: string): Hull[] => {
    const model = sourceOf(art, key);
    const gltf = model && art.gltfs.get(model);
    if (!gltf || collisionNodesOf(gltf.json).length > ART_LIMITS.collisionParts) return [];
    const { scale = 1 } = model;
    return collisionHullsOf(gltf, typeof scale === 'number' ? vec(scale, scale, scale) : vec(...scale));
  };
  return (key) => {
    const hulls = known.get(key) ?? build(key);
    known.set(key, hulls);
    return hulls;
  };
}

/** Reports each entity whose `Shape` has the form `model`, but whose model cannot give it one. */
export function checkModelCollision(catalogue: Catalogue, art: Art, world: World): void {
  const counts = new Map<ModelSpec, number>();
  for (const { key, site } of catalogue.definitions('entities')) {
    const entity = world.named(key);
    if (!world.has(entity, Shape) || world.get(entity, Shape.form) !== 'model') continue;
    const asset = world.get(entity, Model.asset);
    const model = sourceOf(art, asset);
    if (!model) {
      site.reportError(
        'A Shape of the form "model" needs a Model with a glTF "file". Give it one, or use a "box".',
        true,
      );
      continue;
    }
    const gltf = art.gltfs.get(model);
    const parts = counts.get(model) ?? (gltf ? collisionNodesOf(gltf.json).length : 0);
    counts.set(model, parts);
    if (parts > ART_LIMITS.collisionParts)
      site.reportError(
        `The model ${quote(nameOfKey(asset))} would collide by ${parts} meshes, and ${ART_LIMITS.collisionParts} is the most. Add a few simple ones whose names start with "UCX_".`,
        true,
      );
  }
}
