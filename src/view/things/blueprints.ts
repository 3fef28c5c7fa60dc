import { MathUtils, type BufferGeometry } from 'three';
import type { Art } from '../../content/art/art.ts';
import type { DriveSpec, ModelSpec, PartSpec } from '../../content/art/models.ts';
import type { ValuesOf } from '../../ecs/index.ts';
import type { Shape } from '../../space/placement.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import { Clip } from './animation/clip.ts';
import type { GaitClip } from './animation/legs.ts';
import { Rig } from './animation/rig.ts';
import { assemble } from './modelling/assemble.ts';
import { inherit, type Models } from './modelling/inherit.ts';
import { piecesOf } from './modelling/pieces.ts';

/** A model made ready to draw. All that look alike share one. */
export interface Blueprint {
  readonly geometry: BufferGeometry;
  /** None for a model with no joints. */
  readonly rig: Rig | undefined;
  readonly clips: ReadonlyMap<string, Clip>;
  readonly drives: readonly { readonly spec: DriveSpec; readonly clip: Clip }[];
  /** Slowest first. */
  readonly gaits: readonly GaitClip[];
  readonly hold: Clip | undefined;
}

const MOST_SECTIONS = 200;

/** Builds each model when it is first wanted, and keeps it. */
export class Blueprints {
  /** Each model with what it inherits. */
  private readonly whole = new Map<string, ModelSpec | undefined>();
  private readonly byKey = new Map<string, Blueprint>();
  private readonly byShape = new Map<string, Blueprint>();
  private readonly models: Models;
  /** For a part that names no material. */
  private readonly smoothest: string;

  constructor(
    art: Art,
    private readonly materials: MaterialLibrary,
  ) {
    this.models = art.models;
    this.smoothest = [...art.materials].toSorted(([, a], [, b]) => a.relief - b.relief)[0][0];
  }

  /** @param stretch The entity's `Scale.y`. Only a stack has a blueprint for each. */
  of(key: string, stretch = 1): Blueprint | undefined {
    if (!this.whole.has(key)) this.whole.set(key, inherit(this.models, key));
    const model = this.whole.get(key);
    if (!model) return undefined;
    const count = model.stack ? MathUtils.clamp(Math.round(model.stack.count * stretch), 1, MOST_SECTIONS) : 1;
    const name = model.stack ? `${key} ${count}` : key;
    if (!this.byKey.has(name)) this.byKey.set(name, this.buildStack(key, model, count));
    return this.byKey.get(name);
  }

  /** A stand-in for a body that has no model. */
  plain({ form, width, height, depth, centred }: ValuesOf<typeof Shape.specs>): Blueprint {
    const key = [form, width, height, depth, centred].join();
    let blueprint = this.byShape.get(key);
    if (!blueprint) {
      const shape: PartSpec =
        form === 'box'
          ? { box: [width, height, depth] }
          : { cylinder: [width / 2, height], scale: [1, 1, depth / width] };
      const parts: PartSpec[] = [{ ...shape, at: [0, centred ? 0 : height / 2, 0], colour: '#8a8478' }];
      blueprint = this.build(key, { parts, joints: {}, animations: {}, drives: [], gaits: [] });
      this.byShape.set(key, blueprint);
    }
    return blueprint;
  }

  dispose(): void {
    for (const blueprint of [...this.byKey.values(), ...this.byShape.values()]) blueprint.geometry.dispose();
    this.byKey.clear();
    this.byShape.clear();
  }

  /** The sections are squeezed to the model's own height, which the entity's scale undoes. */
  private buildStack(key: string, model: ModelSpec, count: number): Blueprint {
    if (!model.stack) return this.build(key, model);
    const section: PartSpec = {
      parts: model.parts,
      repeat: { count, step: [0, model.stack.step, 0], turn: [0, 0, 0] },
    };
    const blueprint = this.build(key, { ...model, parts: [section] });
    blueprint.geometry.scale(1, model.stack.count / count, 1);
    return blueprint;
  }

  private build(key: string, model: ModelSpec): Blueprint {
    const rig = Object.keys(model.joints).length > 0 ? new Rig(model.joints) : undefined;
    const clips = new Map(rig && Object.entries(model.animations).map(([name, spec]) => [name, new Clip(spec, rig)]));
    const withClips = <T extends { animation: string }>(specs: readonly T[]): { spec: T; clip: Clip }[] =>
      specs.flatMap((spec) => {
        const clip = clips.get(spec.animation);
        return clip ? [{ spec, clip }] : [];
      });
    const gaits = withClips(model.gaits).map(({ spec: { speed, stride }, clip }) => ({ clip, speed, stride }));
    return {
      geometry: assemble(piecesOf(this.models, key, model, this.smoothest), this.materials, rig),
      rig,
      clips,
      drives: withClips(model.drives),
      gaits: gaits.toSorted((a, b) => a.speed - b.speed),
      hold: model.hold === undefined ? undefined : clips.get(model.hold),
    };
  }
}
