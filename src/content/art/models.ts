import { z } from 'zod';
import type { NameSchema } from './names.ts';

export const modelSchema = (_name: NameSchema) => z.strictObject({});

export type ModelSpec = z.output<ReturnType<typeof modelSchema>>;
