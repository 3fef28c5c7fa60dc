import { z } from 'zod';
import type { Value } from '../../ecs/index.ts';
import { MAX_ENTITIES } from '../../rules/objects.ts';
import { FIRST_RELEASE } from './first-release.ts';

const serial = z.int().positive();
// A timer that never ends holds `Infinity`, which `z.number` rejects.
const value = z.custom<Value>((each) => ['number', 'boolean', 'string'].includes(typeof each));
const bytes = z.instanceof(Uint8Array);
const id = z.string().regex(/^\w{1,32}$/);
const table = <Row>(row: z.ZodType<Row>) =>
  z.array(z.object({ name: z.string(), fields: z.array(z.string()), rows: z.array(row) }));

export const stateSchema = z.object({
  born: z.int().nonnegative(),
  // The engine's own entities and the variables are in addition to the level's limit.
  entities: z.array(serial).max(2 * MAX_ENTITIES),
  properties: table(z.tuple([serial, z.boolean(), z.boolean(), z.array(value.nullable())])),
  links: table(z.tuple([serial, z.union([serial, z.string()]), z.array(value)])),
  cells: z.array(z.int32()).default([]),
  release: z.string().max(40).default(FIRST_RELEASE.release),
  trees: z.record(z.string(), z.number()).default(FIRST_RELEASE.trees),
});

export const saveSchema = z.object({
  levelName: z.string(),
  seconds: z.number(),
  note: z.object({
    title: z.string().optional(),
    savedAt: z.number().optional(),
    picture: bytes.optional(),
    levelId: id.optional(),
    gameId: id.optional(),
  }),
  main: z.string(),
  files: z.array(z.tuple([z.string(), bytes])),
  state: stateSchema,
});
