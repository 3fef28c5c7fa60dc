import type { FieldSpecs } from './fields.ts';
import type { Flavor } from './flavor.ts';
import type { Links } from './links.ts';
import type { World } from './world.ts';

export type ReadonlyLinks<S extends FieldSpecs = FieldSpecs> = Omit<
  Links<S>,
  'add' | 'set' | 'remove' | 'removeFrom' | 'removeTo' | 'follow'
>;

type Readers =
  | 'properties'
  | 'flavors'
  | 'exists'
  | 'named'
  | 'type'
  | 'lineage'
  | 'is'
  | 'has'
  | 'get'
  | 'read'
  | 'ownMarks'
  | 'ownProperties'
  | 'all'
  | 'query';

/** A World without its writing methods. Presentation gets this type, so the compiler stops it from changing the game. */
export interface ReadonlyWorld extends Pick<World, Readers> {
  readonly entities: Pick<World['entities'], 'serial' | 'living' | 'born' | 'everyone'>;
  readonly reshaped: Pick<World['reshaped'], 'end' | 'since'>;
  readonly rewritten: Pick<World['rewritten'], 'end' | 'since'>;
  links<S extends FieldSpecs>(flavor: Flavor<S>): ReadonlyLinks<S>;
}
