import { isRecord } from '../../rules/language/site.ts';
import type { Art } from '../art/art.ts';
import { readGltf } from '../art/gltf/read-gltf.ts';
import { IMAGE_KINDS, isImage } from '../art/images.ts';
import { ART_KINDS } from '../art/names.ts';
import { causeOf } from '../files.ts';
import type { Catalogue } from './catalogue.ts';
import { outsideFolder, pathWithin, type Folder } from './folder.ts';

/** Reads the `file` of each recipe that has one, into `art.files`, and all that a model's refers to. */
export async function readArtFiles(catalogue: Catalogue, folder: Folder, art: Art): Promise<void> {
  for (const kind of ART_KINDS) {
    for (const { key, site, part } of catalogue.definitions(kind)) {
      const spec: unknown = art[kind].get(key);
      if (!isRecord(spec) || typeof spec.file !== 'string') continue;
      const inner = pathWithin(part.inner, spec.file);
      if (inner === undefined) {
        site.at('file').complain(outsideFolder(spec.file));
        continue;
      }
      try {
        const bytes = await folder.read(inner);
        const model = kind === 'models' ? art.models.get(key) : undefined;
        if (kind === 'images' && !isImage(bytes)) throw new Error(`it is not ${IMAGE_KINDS}.`);
        if (model) art.gltfs.set(model, await readGltf(bytes, (path) => readBeside(folder, inner, path)));
        art.files.set(spec, bytes);
      } catch (error) {
        site.at('file').complain(`Cannot read ${spec.file}: ${causeOf(error)}`);
      }
    }
  }
}

async function readBeside(folder: Folder, from: string, path: string): Promise<Uint8Array> {
  const inner = pathWithin(from, path);
  if (inner === undefined) throw new Error(`its file ${outsideFolder(path)}`);
  return folder.read(inner).catch((error: unknown) => {
    throw new Error(`it needs ${path}, but ${causeOf(error)}`);
  });
}
