import { MathUtils, type BufferGeometry } from 'three';
import { MAX_SECTIONS, type DriveSpec, type ModelSpec, type PartSpec } from '../../content/art/models.ts';
import type { ValuesOf } from '../../ecs/index.ts';
import type { Shape } from '../../space/placement.ts';
import { AnimationClip } from '../animation/animation-clip.ts';
import type { GaitClip } from '../animation/gait-blender.ts';
import { Rig } from '../animation/rig.ts';
import type { DecodedArt } from '../imports/importer.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import { assembleModel } from '../modelling/assemble.ts';
import { piecesOf } from '../modelling/pieces.ts';
import { resolveModel, type Models } from '../modelling/resolve-model.ts';

/** A model's geometry, rig and animations, ready to draw. All entities with that model share one. */
export interface BuiltModel {
  readonly geometry: BufferGeometry;
  /** Undefined for a model with no joints. */
  readonly rig: Rig | undefined;
  readonly clips: ReadonlyMap<string, AnimationClip>;
  readonly drives: readonly { readonly spec: DriveSpec; readonly clip: AnimationClip }[];
  /** Sorted from slowest to fastest. */
  readonly gaits: readonly GaitClip[];
  readonly hold: AnimationClip | undefined;
}

interface CacheEntry {
  readonly key: string;
  readonly recipe: string;
  readonly built: BuiltModel;
}

/** Builds each model on first use, and caches it for as long as its recipe stays the same. */
export class ModelCache {
  /** Each model's spec, merged with the models that it is `like`. */
  private readonly merged = new Map<string, ModelSpec | undefined>();
  private readonly byKey = new Map<string, CacheEntry>();
  private readonly byShape = new Map<string, BuiltModel>();
  private models: Models = new Map();
  /** The material of a part that names none: the one with the least relief. */
  private defaultMaterial = '';

  constructor(
    art: DecodedArt,
    private readonly materials: MaterialLibrary,
  ) {
    this.setArt(art);
  }

  /** Switches to another level's art. Call `MaterialLibrary.setArt` first. */
  setArt({ models, materials }: DecodedArt): void {
    this.models = models;
    const general = [...materials].filter(([, { imported, image }]) => !imported && !image);
    this.defaultMaterial = general.toSorted(([, a], [, b]) => a.relief - b.relief)[0][0];
    this.merged.clear();
    for (const [name, { key, recipe, built }] of this.byKey) {
      if (recipe === this.cacheKeyOf(key)) continue;
      built.geometry.dispose();
      this.byKey.delete(name);
    }
    for (const { geometry } of this.byShape.values()) geometry.dispose();
    this.byShape.clear();
  }

  /** @param stretch The entity's `Scale.y`. Only a `stack` model is built separately for each value. */
  get(key: string, stretch = 1): BuiltModel | undefined {
    const entry = this.byKey.get(key);
    if (entry) return entry.built;
    if (!this.merged.has(key)) this.merged.set(key, resolveModel(this.models, key));
    const model = this.merged.get(key);
    if (!model) return undefined;
    const count = model.stack ? MathUtils.clamp(Math.round(model.stack.count * stretch), 1, MAX_SECTIONS) : 1;
    const name = model.stack ? `${key} ${count}` : key;
    if (!this.byKey.has(name))
      this.byKey.set(name, { key, recipe: this.cacheKeyOf(key), built: this.buildStack(key, model, count) });
    return this.byKey.get(name)?.built;
  }

  /** Returns the plain shape of a body that has no model. */
  forShape({ form, width, height, depth, centred, up, ahead }: ValuesOf<typeof Shape.specs>): BuiltModel {
    const key = [form, width, height, depth, centred, up, ahead].join();
    let built = this.byShape.get(key);
    if (!built) {
      const shapes: Record<typeof form, PartSpec> = {
        box: { box: [width, height, depth] },
        model: { box: [width, height, depth] },
        cylinder: { cylinder: [width / 2, height], scale: [1, 1, depth / width] },
        wheel: { cylinder: [height / 2, width], scale: [1, 1, depth / height], turn: [0, 0, 90] },
      };
      const parts: PartSpec[] = [
        { ...shapes[form], at: [0, up + (centred ? 0 : height / 2), -ahead], colour: '#8a8478' },
      ];
      built = this.build(key, { parts, joints: {}, animations: {}, drives: [], gaits: [] });
      this.byShape.set(key, built);
    }
    return built;
  }

  dispose(): void {
    for (const { built } of this.byKey.values()) built.geometry.dispose();
    for (const { geometry } of this.byShape.values()) geometry.dispose();
    this.byKey.clear();
    this.byShape.clear();
  }

  /**
   * A cache key for everything that a model is built from: its spec, the models that it includes, and the parameters of
   * their materials.
   */
  private cacheKeyOf(key: string): string {
    const met = new Set<string>();
    return JSON.stringify({ model: key, material: this.defaultMaterial }, (name, value: unknown) => {
      if (typeof value !== 'string') return value;
      if (name === 'material') {
        const { fit, picture } = this.materials.recipeOf(value);
        return [this.materials.paramsOf(value), fit, picture?.aspect];
      }
      if ((name !== 'model' && name !== 'like') || met.has(value)) return value;
      met.add(value);
      return this.models.get(value);
    });
  }

  /**
   * Builds a `stack` of `count` sections. They are squeezed into the model's own height, and the entity's scale
   * stretches them back.
   */
  private buildStack(key: string, model: ModelSpec, count: number): BuiltModel {
    if (!model.stack) return this.build(key, model);
    const section: PartSpec = {
      parts: model.parts,
      repeat: { count, step: [0, model.stack.step, 0], turn: [0, 0, 0] },
    };
    const built = this.build(key, { ...model, parts: [section] });
    built.geometry.scale(1, model.stack.count / count, 1);
    return built;
  }

  private build(key: string, model: ModelSpec): BuiltModel {
    const rig = Object.keys(model.joints).length > 0 ? new Rig(model.joints) : undefined;
    const clips = new Map(
      rig && Object.entries(model.animations).map(([name, spec]) => [name, new AnimationClip(spec, rig)]),
    );
    const withClips = <T extends { animation: string }>(specs: readonly T[]): { spec: T; clip: AnimationClip }[] =>
      specs.flatMap((spec) => {
        const clip = clips.get(spec.animation);
        return clip ? [{ spec, clip }] : [];
      });
    const gaits = withClips(model.gaits).map(({ spec: { speed, stride }, clip }) => ({ clip, speed, stride }));
    return {
      geometry: assembleModel(piecesOf(this.models, key, model, this.defaultMaterial), this.materials, rig),
      rig,
      clips,
      drives: withClips(model.drives),
      gaits: gaits.toSorted((a, b) => a.speed - b.speed),
      hold: model.hold === undefined ? undefined : clips.get(model.hold),
    };
  }
}
