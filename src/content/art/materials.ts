import { z } from 'zod';
import type { NameSchema } from './names.ts';

export const materialSchema = (name: NameSchema) =>
  z.strictObject({ footstep: name('sounds').describe('The sound of a step on it.') });

export type MaterialSpec = z.output<ReturnType<typeof materialSchema>>;
