import { z } from 'zod';
import type { NameSchema } from './names.ts';

export const soundSchema = (_name: NameSchema) => z.strictObject({});

export type SoundSpec = z.output<ReturnType<typeof soundSchema>>;
