import { isRecord } from '../../rules/language/source-context.ts';
import type { Art } from '../art/art.ts';
import { ArtBudget } from '../art/budget/budget.ts';
import { readGltf, type Gltf } from '../art/gltf/read-gltf.ts';
import { textureLayersOf } from '../art/gltf/surfaces.ts';
import { IMAGE_KINDS, isImage } from '../art/images.ts';
import { ART_LIMITS } from '../art/limits.ts';
import { impaired, type MediaFlaw } from '../art/media/flaw.ts';
import { inspectImage } from '../art/media/inspect-image.ts';
import { inspectSound } from '../art/media/inspect-sound.ts';
import { ART_KINDS, type ArtKind } from '../art/names.ts';
import { errorMessage } from '../files.ts';
import { addProblem, type Problem } from '../problems.ts';
import type { Catalogue } from './catalogue.ts';
import { outsideFolder, pathWithin, type LevelFolder } from './folder.ts';
import { warningIn } from './parts.ts';

/** What inspecting a file reveals, without decoding it. */
interface FileInfo {
  readonly flaws: readonly (MediaFlaw | undefined)[];
  readonly seconds?: number;
  readonly pixels?: number;
  readonly gltf?: Gltf;
}

/**
 * Reads each recipe's `file` into `art.files`, along with the files that a glTF model refers to.
 * @returns The length in seconds of each sound file, by recipe.
 */
export async function readArtFiles(
  catalogue: Catalogue,
  folder: LevelFolder,
  art: Art,
  problems: Problem[],
): Promise<Map<object, number>> {
  const pixels = new ArtBudget(
    ART_LIMITS.pixels,
    'pixels in its images',
    'Scale some down: each is drawn at 512 by 512.',
  );
  const fileSeconds = new Map<object, number>();
  for (const kind of ART_KINDS) {
    // Many recipes may name one file.
    const known = new Map<string, Promise<FileInfo>>();
    for (const { key, site, part } of catalogue.definitions(kind)) {
      const spec: unknown = art[kind].get(key);
      if (!isRecord(spec) || typeof spec.file !== 'string') continue;
      const fileSite = site.at('file');
      const inner = pathWithin(part.pathInFolder, spec.file);
      if (inner === undefined) {
        fileSite.reportError(outsideFolder(spec.file));
        continue;
      }
      const isNew = !known.has(inner);
      const opening = known.get(inner) ?? open(kind, folder, inner);
      known.set(inner, opening);
      const opened = await opening.catch((error: unknown) =>
        fileSite.reportError(`Cannot read ${String(spec.file)}: ${errorMessage(error)}`),
      );
      if (!opened) continue;
      art.files.set(spec, await folder.read(inner));
      const model = art.models.get(key);
      if (model && opened.gltf) art.gltfs.set(model, opened.gltf);
      if (opened.seconds !== undefined) fileSeconds.set(spec, opened.seconds);
      if (isNew) pixels.spend(opened.pixels ?? 0, fileSite);
      for (const { cause, undecodable } of opened.flaws.filter((flaw) => flaw !== undefined)) {
        const message = `${undecodable ? 'A browser cannot decode' : 'Mend'} ${spec.file}: ${cause}`;
        const warning = warningIn(part, fileSite.path, message);
        addProblem(problems, warning);
        if (undecodable) art.undecodable.add(warning);
      }
    }
  }
  return fileSeconds;
}

/** Reads and inspects one file. Rejects if the level cannot be played with it. */
async function open(kind: ArtKind, folder: LevelFolder, inner: string): Promise<FileInfo> {
  const bytes = await folder.read(inner);
  if (kind === 'sounds') {
    const { seconds, flaw } = await inspectSound(bytes);
    return { seconds, flaws: [flaw] };
  }
  if (kind === 'models') return inspectGltf(await readGltf(bytes, (path) => readBeside(folder, inner, path)));
  if (!isImage(bytes)) throw new Error(`it is not ${IMAGE_KINDS}.`);
  const { pixels, flaw } = inspectImage(bytes);
  return { pixels, flaws: [flaw] };
}

function inspectGltf(gltf: Gltf): FileInfo {
  const textures = gltf.surfaces.flatMap(textureLayersOf).flatMap(({ texture }) => texture ?? []);
  const flaws = gltf.size.triangles === 0 ? [impaired('it has only points and lines, which are not drawn.')] : [];
  let pixels = 0;
  for (const { image, index } of new Map(textures.map((texture) => [texture.digest, texture])).values()) {
    const about = (cause: string): string => cause.replace(/^it\b/, `its image ${index}`);
    try {
      const { flaw, ...size } = inspectImage(image);
      pixels += size.pixels;
      if (flaw) flaws.push({ ...flaw, cause: about(flaw.cause) });
    } catch (error) {
      throw new Error(about(errorMessage(error)), { cause: error });
    }
  }
  return { gltf, pixels, flaws };
}

async function readBeside(folder: LevelFolder, from: string, path: string): Promise<Uint8Array> {
  const inner = pathWithin(from, path);
  if (inner === undefined) throw new Error(`its file ${outsideFolder(path)}`);
  return folder.read(inner).catch((error: unknown) => {
    throw new Error(`it needs ${path}, but ${errorMessage(error)}`);
  });
}
