/**
 * An entity id. A positive id packs a slot and that slot's generation, and a negative id is a type. Both fit in 31
 * bits, which JavaScript engines keep unboxed.
 */
export type Entity = number;

export const NOBODY: Entity = 0;

export const SLOT_BITS = 18;
export const MAX_SLOTS = 1 << SLOT_BITS;
export const MAX_GENERATION = (1 << 12) - 1;

export function slotOf(entity: Entity): number {
  return entity < 0 ? -entity : entity & (MAX_SLOTS - 1);
}

export function isType(entity: Entity): boolean {
  return entity < 0;
}
