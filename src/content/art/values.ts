import { z } from 'zod';

export const colourSchema = z.string().regex(/^#[0-9a-f]{6}$/i, 'A colour is written like "#a0522d".');
export const numberBetween = (min: number, max: number) => z.number().min(min).max(max);
export const fraction = numberBetween(0, 1);
