import type { BufferGeometry } from 'three';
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

/** Builds each model when it is first wanted, and keeps it. */
export class Blueprints {
  private readonly byKey = new Map<string, Blueprint | undefined>();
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

  of(key: string): Blueprint | undefined {
    if (!this.byKey.has(key)) {
      const model = inherit(this.models, key);
      this.byKey.set(key, model && this.build(key, model));
    }
    return this.byKey.get(key);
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
    for (const blueprint of [...this.byKey.values(), ...this.byShape.values()]) blueprint?.geometry.dispose();
    this.byKey.clear();
    this.byShape.clear();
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
