import { z } from 'zod';
import { numberBetween } from '../values.ts';

export const metresSchema = numberBetween(-100, 100);
export const extentSchema = z.number().positive().max(100);
export const degreesSchema = numberBetween(-720, 720);
export const secondsSchema = numberBetween(0, 600);
export const pointSchema = z.tuple([metresSchema, metresSchema, metresSchema]);
export const anglesSchema = z.tuple([degreesSchema, degreesSchema, degreesSchema]);
export const extentsSchema = z.union([extentSchema, z.tuple([extentSchema, extentSchema, extentSchema])]);
export const jointName = z.string().min(1);
export const animationName = z.string().min(1);

export const listSchema = (item: z.ZodNumber) => z.array(item).min(2).max(64);
/** A value for each row of a table, or one for them all. */
export const columnSchema = (item: z.ZodNumber) => z.union([item, listSchema(item)]);

export const UNEVEN_COLUMNS_MESSAGE = 'The lists here must be equally long, and there must be at least one.';
export const hasEqualColumns = (columns: object): boolean =>
  new Set(Object.values(columns).flatMap((each: unknown) => (Array.isArray(each) ? [each.length] : []))).size === 1;
