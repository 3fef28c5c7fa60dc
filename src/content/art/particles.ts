import { z } from 'zod';
import type { NameSchema } from './names.ts';

export const particlesSchema = (_name: NameSchema) => z.strictObject({});

export type ParticlesSpec = z.output<ReturnType<typeof particlesSchema>>;
