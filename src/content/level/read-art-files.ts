import { isRecord } from '../../rules/language/site.ts';
import { ART_SCHEMAS, type Art } from '../art/art.ts';
import type { ArtKind } from '../art/names.ts';
import type { Catalogue } from './catalogue.ts';
import { outsideFolder, pathWithin, type Folder } from './folder.ts';

/** Reads the `file` of each recipe that has one, into `art.files`. */
export async function readArtFiles(catalogue: Catalogue, folder: Folder, art: Art): Promise<void> {
  for (const kind of Object.keys(ART_SCHEMAS) as ArtKind[]) {
    for (const { key, site, part } of catalogue.definitions(kind)) {
      const spec: unknown = art[kind].get(key);
      if (!isRecord(spec) || typeof spec.file !== 'string') continue;
      const inner = pathWithin(part.inner, spec.file);
      try {
        if (inner === undefined) site.at('file').complain(outsideFolder(spec.file));
        else art.files.set(spec, await folder.read(inner));
      } catch (error) {
        site.at('file').complain(`Cannot read ${spec.file}: ${error instanceof Error ? error.message : String(error)}`);
      }
    }
  }
}
