import { z } from 'zod';

/** The sets of named things that a library or a level can hold for presentation. */
export const ART_KINDS = ['materials', 'styles', 'models', 'particles', 'sounds', 'images'] as const;
export type ArtKind = (typeof ART_KINDS)[number];

/** Gives the schema of a name from one set. It checks the name, and turns it into its key in `Art` (F3). */
export type NameSchema = (kind: ArtKind) => z.ZodType<string, string>;

/** For the key `file` of a recipe, which the loader reads into `Art.files`. */
export const filePath = (...endings: string[]) =>
  z
    .string()
    .refine(
      (path) => endings.some((ending) => path.toLowerCase().endsWith(`.${ending}`)),
      `The file's name must end in .${endings.join(' or .')}.`,
    )
    .describe("A path from this file, inside the level's folder.");
