export type { Batch } from './batch.ts';
export {
  MAX_CELL_COORDINATE,
  compareCells,
  type CellColumn,
  type CellGroup,
  type CellLayer,
  type FieldCell,
  type ReadonlyCellLayer,
} from './cell-layer.ts';
export { HasMeta, Id, IsA } from './core.ts';
export type { Delta } from './delta.ts';
export { NOBODY, isType, type Entity } from './entity.ts';
export { field, type Field, type FieldSpec, type FieldSpecs, type Value, type ValuesOf } from './fields.ts';
export { defineFlavor, levelFlavor, type Flavor } from './flavor.ts';
export { compareText, hashWorld } from './hash.ts';
export type { Lineage } from './inheritance.ts';
export { Journal } from './journal.ts';
export { NO_LINK, type Link, type Links } from './links.ts';
export { CUT, MAX_FIELDS } from './marks.ts';
export type { Snapshot } from './memory.ts';
export { addMeta, become, lookUpOrder, originOf, removeMeta, typeOf } from './metas.ts';
export { Moment, diff } from './moment.ts';
export { defineProperty, levelProperty, type Property } from './property.ts';
export type { Query } from './query.ts';
export type { ReadonlyLinks, ReadonlyWorld } from './readonly-world.ts';
export { SaveMismatchError, UnknownNameError, loadState, saveState, type SavedState } from './saved-state.ts';
export { reshape, setUp, type UnmetRequirement } from './set-up.ts';
export { World, type Declarations } from './world.ts';
