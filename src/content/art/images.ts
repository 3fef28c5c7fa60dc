import { z } from 'zod';
import { filePath } from './names.ts';

export const imageSchema = () => z.strictObject({ file: filePath('png', 'jpg', 'jpeg', 'webp') });

export type ImageSpec = z.output<ReturnType<typeof imageSchema>>;
