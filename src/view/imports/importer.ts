import CRC32 from 'crc-32';
import { z } from 'zod';
import type { Art } from '../../content/art/art.ts';
import type { GltfMaterial } from '../../content/art/gltf/outline.ts';
import type { Gltf } from '../../content/art/gltf/read-gltf.ts';
import { materialSchema } from '../../content/art/materials.ts';
import type { ModelSpec } from '../../content/art/models.ts';
import type { Picture, Recipe } from '../materials/textures.ts';
import type { Part } from '../things/modelling/shapes.ts';
import { Decoded } from './decoded.ts';
import { meshesOf, type ImportedMesh } from './meshes.ts';
import { decodePicture } from './pictures.ts';

/** A level's materials and models, with what their files hold in place of the files. */
export interface Stock {
  readonly materials: ReadonlyMap<string, Recipe>;
  readonly models: ReadonlyMap<string, ModelSpec>;
}

/** A surface that adds nothing of its own to a glTF material. */
const BLANK = materialSchema(() => z.string()).parse({
  footstep: '',
  colour: '#ffffff',
  mottle: 0,
  rough: 0,
  grime: 0,
  relief: 0,
});

const digestOf = (bytes: Uint8Array): string => `${bytes.length}:${CRC32.buf(bytes)}`;

/** Turns a level's images and glTF files into recipes and parts like any others. */
export class Importer {
  private readonly pictures = new Decoded<Picture>();
  private readonly meshes = new Decoded<ImportedMesh[]>();

  async stockOf(art: Art): Promise<Stock> {
    this.pictures.nextLevel();
    this.meshes.nextLevel();
    const materials = new Map<string, Recipe>(art.materials);
    const models = new Map(art.models);
    for (const [key, recipe] of art.materials) {
      const image = recipe.image === undefined ? undefined : art.images.get(recipe.image);
      if (image) materials.set(key, { ...recipe, picture: await this.pictureOf(art.files.get(image), image.file) });
    }
    for (const [key, model] of art.models) {
      if (model.file === undefined) continue;
      const gltf = art.gltfs.get(model);
      const parts = gltf && (await this.partsOf(gltf, model.file, materials));
      // What has no model is drawn as its `Shape`.
      if (parts) models.set(key, { ...model, parts: [{ parts, scale: model.scale }, ...model.parts] });
      else models.delete(key);
    }
    return { materials, models };
  }

  private async pictureOf(bytes: Uint8Array | undefined, file: string): Promise<Picture | undefined> {
    return bytes && this.pictures.get(digestOf(bytes), file, () => decodePicture(bytes));
  }

  /** Adds the materials that they need. Those that look alike share one. */
  private async partsOf(gltf: Gltf, file: string, materials: Map<string, Recipe>): Promise<Part[] | undefined> {
    const digest = [CRC32.str(JSON.stringify(gltf.outline)), ...gltf.views.map(digestOf)].join();
    const meshes = await this.meshes.get(digest, file, () => meshesOf(gltf));
    if (!meshes) return undefined;
    const digests = gltf.pictures.map((bytes) => bytes && digestOf(bytes));
    const parts: Part[] = [];
    for (const { geometry, material: index = -1 } of meshes) {
      const written: GltfMaterial | undefined = gltf.outline.materials[index];
      const sheen = sheenOf(written);
      const material = JSON.stringify([digests[index], sheen]);
      if (!materials.has(material))
        materials.set(material, {
          ...BLANK,
          ...sheen,
          imported: true,
          picture: await this.pictureOf(gltf.pictures[index], file),
        });
      parts.push({
        imported: { uuid: geometry.uuid, shape: () => geometry },
        material,
        twoSided: written?.doubleSided,
      });
    }
    return parts;
  }
}

/** In coarse steps, since each different one takes a layer. A factor that scales a texture says nothing alone. */
function sheenOf(material: GltfMaterial | undefined): Pick<Recipe, 'gloss' | 'metal' | 'emission'> {
  const { emissiveFactor = [0], emissiveTexture, pbrMetallicRoughness: surface } = material ?? {};
  const even = surface && !surface.metallicRoughnessTexture;
  return {
    gloss: even ? Math.round((1 - surface.roughnessFactor) * 4) / 4 : 0.25,
    metal: even ? Math.round(surface.metallicFactor) : 0,
    emission: emissiveTexture ? 0 : Math.round(Math.max(...emissiveFactor) * 2) / 2,
  };
}
