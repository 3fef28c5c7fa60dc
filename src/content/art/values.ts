import { z } from 'zod';

export const colour = z.string().regex(/^#[0-9a-f]{6}$/i, 'A colour is written like "#a0522d".');
export const between = (min: number, max: number) => z.number().min(min).max(max);
export const share = between(0, 1);
