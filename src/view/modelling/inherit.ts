import type { ModelSpec } from '../../content/art/models.ts';

export type Models = ReadonlyMap<string, ModelSpec>;

/** A model with all that it takes from those that it is `like`. A loop of them ends where it closes. */
export function inherit(models: Models, key: string, heirs: readonly string[] = []): ModelSpec | undefined {
  const own = heirs.includes(key) ? undefined : models.get(key);
  const base = own?.like === undefined ? undefined : inherit(models, own.like, [...heirs, key]);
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
