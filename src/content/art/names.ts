import type { z } from 'zod';

/** The sets of named things that a library or a level can hold for presentation. */
export type ArtKind = 'materials' | 'styles' | 'models' | 'particles' | 'sounds';

/** Gives the schema of a name from one set. It checks the name, and turns it into its key in `Art` (F3). */
export type NameSchema = (kind: ArtKind) => z.ZodType<string, string>;
