import { z } from 'zod';

/** The kinds of art recipe that a library or a level can define. */
export const ART_KINDS = ['materials', 'styles', 'models', 'particles', 'sounds', 'images'] as const;
export type ArtKind = (typeof ART_KINDS)[number];

/** Makes the schema of a name from one set. The schema checks the name, and resolves it to its key in `Art` (F3). */
export type NameSchema = (kind: ArtKind) => z.ZodType<string, string>;

/** The schema of a recipe's `file` key. The loader reads the file into `Art.files`. */
export const filePath = (...endings: string[]) =>
  z
    .string()
    .refine(
      (path) => endings.some((ending) => path.toLowerCase().endsWith(`.${ending}`)),
      `The file's name must end in .${endings.join(' or .')}.`,
    )
    .describe("A path from this file, inside the level's folder.");
