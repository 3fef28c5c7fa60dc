import { z } from 'zod';
import type { NameSchema } from './names.ts';

export const styleSchema = (name: NameSchema) =>
  z.strictObject({ floor: name('materials'), walls: name('materials'), ceiling: name('materials') });

export type StyleSpec = z.output<ReturnType<typeof styleSchema>>;
