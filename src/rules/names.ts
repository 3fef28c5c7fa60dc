import { Id, isType, typeOf, type Entity, type ReadonlyWorld } from '../ecs/index.ts';

/** The only stock types that code may name. `assets/` defines them all. */
export const ENGINE_TYPES = [
  'Object',
  'Meta',
  'Stimulus',
  'Player',
  'PlayerStart',
  'Dead',
  'Burning',
  'Flammable',
  'Blaze',
  'Held',
  'TurnOn',
  'TurnOff',
  'Use',
  'UseWith',
  'Applied',
  'Braced',
  'Picked',
  'Drowning',
  'Footstep',
  'Impact',
  'Arrived',
  'Landed',
  'Grazed',
  'Dislodged',
  'AlertRose',
  'AlertFell',
] as const;

export type EngineTypes = Readonly<Record<(typeof ENGINE_TYPES)[number], Entity>>;

/** The stock names that objectives depend on: a field, and two kinds of happening. */
export const OBJECTIVE_NAMES = { loot: 'Takings.loot', death: 'died', sighting: 'sawThief' } as const;

/** The stock names that the level linter depends on: the lockpick type, and the fields whose product is loot value. */
export const DESIGN_NAMES = { picks: 'Lockpicks', worth: 'Loot.value', count: 'Stack.count' } as const;

export const ROOTS = ['Object', 'Meta', 'Stimulus'] as const;
export type Root = (typeof ROOTS)[number];

/** The style of a room that names none. */
export const DEFAULT_STYLE = 'hall';

/** The materials of a pitched roof, a railing and the land beyond a level, where the level names none. */
export const DEFAULT_MATERIALS = { roofing: 'slate', railing: 'iron', land: 'turf' } as const;

/** The type that the editor puts at the start of a new track. */
export const DEFAULT_MOVER = 'Platform';

/** Ids that start with `$` are the engine's own (F2). */
export const PLAYER_ID = '$player';
export const GLOBALS_ID = '$globals';

const LEVEL_PREFIX = 'level:';

/** A level's own names get a prefix, so that they can hide stock names without replacing them (F3). */
export function levelKey(name: string): string {
  return LEVEL_PREFIX + name;
}

export function nameOfKey(key: string): string {
  return key.startsWith(LEVEL_PREFIX) ? key.slice(LEVEL_PREFIX.length) : key;
}

/** What to call an entity or a type in a message or a tool. */
export function nameOf(world: ReadonlyWorld, entity: Entity): string {
  if (!world.exists(entity)) return 'nobody';
  if (isType(entity)) return nameOfKey(world.get(entity, Id.text));
  if (world.has(entity, Id)) return world.get(entity, Id.text);
  const type = typeOf(world, entity);
  return `${type ? nameOf(world, type) : ''}#${world.entities.serial(entity)}`;
}
