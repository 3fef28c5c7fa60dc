import type { Problem } from '../problems.ts';
import type { Gltf } from './gltf/read-gltf.ts';
import { imageSchema, type ImageSpec } from './images.ts';
import { materialSchema, type MaterialSpec } from './materials.ts';
import { modelSchema, type ModelSpec } from './models.ts';
import { particlesSchema, type ParticlesSpec } from './particles.ts';
import { soundSchema, type SoundSpec } from './sounds.ts';
import { styleSchema, type StyleSpec } from './styles.ts';

/** All that a level looks and sounds like, stock and its own, by key. Every name in it has been checked. */
export interface Art {
  readonly materials: ReadonlyMap<string, MaterialSpec>;
  readonly styles: ReadonlyMap<string, StyleSpec>;
  readonly models: ReadonlyMap<string, ModelSpec>;
  readonly particles: ReadonlyMap<string, ParticlesSpec>;
  readonly sounds: ReadonlyMap<string, SoundSpec>;
  readonly images: ReadonlyMap<string, ImageSpec>;
  /** The bytes of each recipe that has a `file`. */
  readonly files: Map<object, Uint8Array>;
  /** The file of each model that has one, opened. */
  readonly gltfs: Map<ModelSpec, Gltf>;
  /** The warnings about files that a browser cannot decode. A game goes on without such a file, and `check` fails. */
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
