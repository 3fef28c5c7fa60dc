import CRC32 from 'crc-32';
import { z } from 'zod';
import type { Art } from '../../content/art/art.ts';
import type { Gltf } from '../../content/art/gltf/read-gltf.ts';
import { DEFAULT_SURFACE, digestOf, type SurfaceLayer } from '../../content/art/gltf/surfaces.ts';
import { materialSchema } from '../../content/art/materials.ts';
import type { ModelSpec } from '../../content/art/models.ts';
import type { DecodedImage, MaterialRecipe } from '../materials/textures.ts';
import type { ModelPart } from '../modelling/shapes.ts';
import { DecodeCache } from './decode-cache.ts';
import { decodeGltfImage, decodeLevelImage } from './decode-images.ts';
import { meshesOf, type ImportedMesh } from './meshes.ts';

/** A level's materials and models, with their image and glTF files decoded. */
export interface DecodedArt {
  readonly materials: ReadonlyMap<string, MaterialRecipe>;
  readonly models: ReadonlyMap<string, ModelSpec>;
}

/** The neutral recipe for a glTF material: white, with no pattern, grime or relief. */
const BLANK = materialSchema(() => z.string()).parse({
  footstep: '',
  colour: '#ffffff',
  mottle: 0,
  rough: 0,
  grime: 0,
  relief: 0,
});

/** Decodes a level's images and glTF files into ordinary material recipes and model parts. */
export class Importer {
  private readonly pictures = new DecodeCache<DecodedImage>();
  private readonly meshes = new DecodeCache<ImportedMesh[]>();

  async decodeArt(art: Art): Promise<DecodedArt> {
    this.pictures.nextLevel();
    this.meshes.nextLevel();
    const materials = new Map<string, MaterialRecipe>(art.materials);
    const models = new Map(art.models);
    for (const [key, recipe] of art.materials) {
      const image = recipe.image === undefined ? undefined : art.images.get(recipe.image);
      if (image) materials.set(key, { ...recipe, picture: await this.pictureOf(art.files.get(image), image.file) });
    }
    const opened = new Map<Gltf, ModelPart[] | undefined>();
    for (const [key, model] of art.models) {
      if (model.file === undefined) continue;
      const gltf = art.gltfs.get(model);
      if (gltf && !opened.has(gltf)) opened.set(gltf, await this.partsOf(gltf, model.file, materials));
      const parts = gltf && opened.get(gltf);
      // If the file failed to decode, the model is dropped, and its entities are drawn as their `Shape`.
      if (parts) models.set(key, { ...model, parts: [{ parts, scale: model.scale }, ...model.parts] });
      else models.delete(key);
    }
    return { materials, models };
  }

  private async pictureOf(bytes: Uint8Array | undefined, file: string): Promise<DecodedImage | undefined> {
    return bytes && this.pictures.get(digestOf(bytes), file, () => decodeLevelImage(bytes));
  }

  /**
   * Converts a glTF file's meshes to parts, and adds their materials to `materials`. Identical materials share one
   * entry.
   */
  private async partsOf(
    gltf: Gltf,
    file: string,
    materials: Map<string, MaterialRecipe>,
  ): Promise<ModelPart[] | undefined> {
    const text = JSON.stringify([gltf.json, gltf.surfaces], (key, value: unknown) => (key === 'image' ? 0 : value));
    const digest = [CRC32.str(text), ...gltf.views.map(digestOf)].join();
    const meshes = await this.meshes.get(digest, file, () => meshesOf(gltf));
    if (!meshes) return undefined;
    const parts: ModelPart[] = [];
    for (const { geometry, material: index = -1 } of meshes) {
      const { base, emissiveLayer, alphaMode, doubleSided } = gltf.surfaces[index] ?? DEFAULT_SURFACE;
      for (const layer of emissiveLayer ? [base, emissiveLayer] : [base])
        if (!materials.has(layer.key)) materials.set(layer.key, await this.recipeOf(layer, file));
      parts.push({
        imported: {
          uuid: geometry.uuid,
          shape: () => geometry,
          blended: alphaMode === 'BLEND',
          emissive: emissiveLayer && { material: emissiveLayer.key },
        },
        material: base.key,
        twoSided: doubleSided,
      });
    }
    return parts;
  }

  private async recipeOf({ texture, seeThrough, gloss, metal }: SurfaceLayer, file: string): Promise<MaterialRecipe> {
    const { wrap = ['repeat', 'repeat'] as const, nearest = false } = texture ?? {};
    const picture =
      texture && (await this.pictures.get(`glTF ${texture.digest}`, file, () => decodeGltfImage(texture.image)));
    return { ...BLANK, gloss, metal, picture, imported: { wrap, nearest, seeThrough } };
  }
}
