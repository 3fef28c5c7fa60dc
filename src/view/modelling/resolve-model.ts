import type { ModelSpec } from '../../content/art/models.ts';

export type Models = ReadonlyMap<string, ModelSpec>;

/** Returns a model merged with the models that it is `like`. A cycle is cut where it closes. */
export function resolveModel(models: Models, key: string, descendants: readonly string[] = []): ModelSpec | undefined {
  const own = descendants.includes(key) ? undefined : models.get(key);
  const base = own?.like === undefined ? undefined : resolveModel(models, own.like, [...descendants, key]);
  if (!own || !base) return own;
  return {
    material: own.material ?? base.material,
    parts: [...base.parts.map((part) => ({ material: base.material, ...part })), ...own.parts],
    stack: own.stack ?? base.stack,
    joints: { ...base.joints, ...own.joints },
    animations: { ...base.animations, ...own.animations },
    drives: [...base.drives, ...own.drives],
    gaits: own.gaits.length > 0 ? own.gaits : base.gaits,
    hold: own.hold ?? base.hold,
  };
}
