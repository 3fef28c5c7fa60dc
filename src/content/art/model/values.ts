import { z } from 'zod';
import { between } from '../values.ts';

export const metres = between(-100, 100);
export const extent = z.number().positive().max(100);
export const degrees = between(-720, 720);
export const seconds = between(0, 600);
export const point = z.tuple([metres, metres, metres]);
export const angles = z.tuple([degrees, degrees, degrees]);
export const extents = z.union([extent, z.tuple([extent, extent, extent])]);
export const jointName = z.string().min(1);
export const animationName = z.string().min(1);

export const list = (item: z.ZodNumber) => z.array(item).min(2).max(64);
/** A value for each row of a table, or one for them all. */
export const column = (item: z.ZodNumber) => z.union([item, list(item)]);

export const UNEVEN = 'The lists here must be equally long, and there must be at least one.';
export const isTable = (columns: object): boolean =>
  new Set(Object.values(columns).flatMap((each: unknown) => (Array.isArray(each) ? [each.length] : []))).size === 1;
