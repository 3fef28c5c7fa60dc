import type { ReadonlyCellLayer } from './cell-layer.ts';
import type { FieldSpecs } from './fields.ts';
import type { Flavor } from './flavor.ts';
import type { Links } from './links.ts';
import type { World } from './world.ts';

export type ReadonlyLinks<S extends FieldSpecs = FieldSpecs> = Omit<
  Links<S>,
  'add' | 'set' | 'remove' | 'removeFrom' | 'removeTo' | 'syncCaches'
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
  readonly entities: Pick<World['entities'], 'serial' | 'liveCount' | 'createdCount' | 'allIds'>;
  readonly structuralChanges: Pick<World['structuralChanges'], 'end' | 'since'>;
  readonly valueChanges: Pick<World['valueChanges'], 'end' | 'since'>;
  links<S extends FieldSpecs>(flavor: Flavor<S>): ReadonlyLinks<S>;
  cells(layer: number): ReadonlyCellLayer;
}
