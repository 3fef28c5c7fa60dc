// Lists the loops that the world asks for: each `Hum` that is on, and the sounds of appearance overlays.
import type { SoundSpec } from '../../content/art/sounds.ts';
import type { Entity } from '../../ecs/index.ts';
import { Hum } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { appearanceOf } from '../../rules/appearance/appearance.ts';
import { Dressed } from '../../rules/appearance/apply-appearances.ts';
import { clamp } from '../../space/math/scalar.ts';
import { distance, type Vec } from '../../space/math/vector.ts';

export interface Loop {
  /** A loop keeps its voice for as long as this stays the same. */
  readonly name: string;
  readonly entity: Entity;
  readonly key: string;
  readonly volume: number;
  readonly at: Vec;
}

interface SizedLoop extends Loop {
  /** The area in square metres that makes the sound. An entity with no cells counts as one. */
  readonly area: number;
}

/** The areas in square metres at which the loop that a sound `swellsInto` begins, and is at its full volume. */
const SWELL = { from: 2, to: 40 };
/** The most rooms that are heard to play one swelling sound. */
const MAX_SWELLING_ROOMS = 2;

function* singleLoopsOf(game: ReadonlyGame): Iterable<SizedLoop> {
  const { world, space } = game;
  function* loop(entity: Entity, key: string, volume: number): Iterable<SizedLoop> {
    const at = space.bodies.of(entity)?.middle;
    const field = space.fields.all.find(({ layer }) => layer.groupOf(entity));
    const area = field ? (field.layer.groupOf(entity)?.size ?? 0) * field.cellSize ** 2 : 1;
    if (at) yield { name: `${entity} ${key}`, entity, key, volume, at, area };
  }
  for (const entity of world.all(Hum)) {
    const { on, sound, volume } = world.read(entity, Hum);
    if (on) yield* loop(entity, sound, volume);
  }
  for (const entity of world.all(Dressed))
    for (const key of appearanceOf(game, entity).sounds) yield* loop(entity, key, 1);
}

/** Loops that swell, such as fires, share one voice for each sound in a room. It comes from the nearest of them. */
export function loopsOf(game: ReadonlyGame, sounds: ReadonlyMap<string, SoundSpec>, listener: Vec): Loop[] {
  const all = [...singleLoopsOf(game)];
  const swellOf = ({ key }: Loop): string | undefined => sounds.get(key)?.swellsInto;
  const shared = new Map<string, { readonly nearest: Loop; readonly isSwell: boolean; area: number; power: number }>();
  for (const loop of all.filter(swellOf).toSorted((a, b) => distance(a.at, listener) - distance(b.at, listener))) {
    const room = game.space.terrain.rooms.at(loop.at)?.id;
    [loop.key, swellOf(loop) ?? ''].forEach((key, stage) => {
      const name = `${stage} ${key} in ${room}`;
      const sum = shared.get(name) ?? { nearest: { ...loop, name, key }, isSwell: stage > 0, area: 0, power: 0 };
      sum.area += loop.volume > 0 ? loop.area : 0;
      sum.power += loop.volume ** 2 * loop.area;
      shared.set(name, sum);
    });
  }
  const rooms = new Map<string, number>();
  const swelling = [...shared.values()].flatMap(({ nearest, isSwell, area, power }) => {
    const share = isSwell ? (area - SWELL.from) / (SWELL.to - SWELL.from) : power;
    if (share <= 0) return [];
    const rank = rooms.get(nearest.key) ?? 0;
    rooms.set(nearest.key, rank + 1);
    return rank < MAX_SWELLING_ROOMS ? { ...nearest, volume: Math.sqrt(clamp(share, 0, 1)) } : [];
  });
  return [...all.filter((loop) => !swellOf(loop)), ...swelling];
}
