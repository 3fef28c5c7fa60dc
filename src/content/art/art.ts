import type { Problem } from '../problems.ts';
import type { Gltf } from './gltf/read-gltf.ts';
import { imageSchema, type ImageSpec } from './images.ts';
import { materialSchema, type MaterialSpec } from './materials.ts';
import { modelSchema, type ModelSpec } from './models.ts';
import { particlesSchema, type ParticlesSpec } from './particles.ts';
import { soundSchema, type SoundSpec } from './sounds.ts';
import { styleSchema, type StyleSpec } from './styles.ts';

/** The validated art recipes of a level, including the stock ones, by key. Every name in them has been resolved. */
export interface Art {
  readonly materials: ReadonlyMap<string, MaterialSpec>;
  readonly styles: ReadonlyMap<string, StyleSpec>;
  readonly models: ReadonlyMap<string, ModelSpec>;
  readonly particles: ReadonlyMap<string, ParticlesSpec>;
  readonly sounds: ReadonlyMap<string, SoundSpec>;
  readonly images: ReadonlyMap<string, ImageSpec>;
  /** The file's bytes, for each recipe that has a `file`. */
  readonly files: Map<object, Uint8Array>;
  /** The parsed glTF file of each model that has one. */
  readonly gltfs: Map<ModelSpec, Gltf>;
  /**
   * The warnings about files that a browser cannot decode. The game plays on without such a file, but `check` fails.
   */
  readonly undecodable: Set<Problem>;
}

export const ART_SCHEMAS = {
  materials: materialSchema,
  styles: styleSchema,
  models: modelSchema,
  particles: particlesSchema,
  sounds: soundSchema,
  images: imageSchema,
};
