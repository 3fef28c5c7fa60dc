import { polygonArea } from '../../space/math/polygon.ts';
import { clamp } from '../../space/math/scalar.ts';
import { distance, addScaled, ZERO, type Vec } from '../../space/math/vector.ts';
import { groupBy } from '../util/group-by.ts';
import { mergeLamps, type Lamp } from './lamps.ts';

/**
 * The most lamps that the fires of one room are drawn with, apart from those that are fading out. A hall may have up to twice as
 * many, one for each so many square metres, or its light would stray far from what the gem shows.
 */
export const MAX_FIRE_LAMPS = 6;
const AREA_PER_LAMP = 25;
/** The time constant in seconds with which a lamp follows the power of its fires. */
const EASING_SECONDS = 0.2;
/** A lamp stays where it is, and keeps its shadow, while one of its fires is within this many metres. */
const MAX_DRIFT = 0.8;
/** A fire that moves less than this many metres in a frame takes its lamp along. */
const MAX_STEP = 0.24;
/** A lamp that has faded below this power is dropped. */
const MIN_POWER = 0.05;

interface Held {
  readonly cluster: string;
  readonly lamp: Lamp;
}

/** Groups one room's lights by the cubes of a grid, which grows until they are few. */
function clustersOf(lights: readonly Lamp[]): Map<string, Lamp[]> {
  const area = polygonArea(lights[0].room?.outline ?? []);
  const limit = clamp(area / AREA_PER_LAMP, MAX_FIRE_LAMPS, 2 * MAX_FIRE_LAMPS);
  for (let size = Math.max(...lights.map(({ merges = 0 }) => merges)); ; size *= 1.5) {
    const cubeOf = ({ at, room }: Lamp): string =>
      [
        room?.id,
        size,
        ...[at.x, at.y - (room?.bounds.min.y ?? 0), at.z].map((metres) => Math.floor(metres / size)),
      ].join();
    const groups = groupBy(lights, cubeOf);
    // Lights on both sides of the origin never share a cube, so the growth needs an end of its own.
    if (groups.length <= limit || size > 1000) return new Map(groups.map((group) => [cubeOf(group[0]), group]));
  }
}

/** The light that is nearest to the middle of their power. The middle itself could lie inside a solid. */
function hostOf(lights: readonly Lamp[], total: number): Lamp {
  const middle = lights.reduce((sum, { at, power }) => addScaled(sum, at, power / total), ZERO);
  return lights.reduce((best, light) => (distance(light.at, middle) < distance(best.at, middle) ? light : best));
}

/** Where a lamp goes on standing for its lights, or undefined if they have left it behind. */
function nextPlaceOf({ entity, at }: Lamp, lights: readonly Lamp[]): Vec | undefined {
  const own = lights.find((light) => light.entity === entity);
  if (own && distance(own.at, at) < MAX_STEP) return own.at;
  return lights.some((light) => distance(light.at, at) < MAX_DRIFT) ? at : undefined;
}

/**
 * Draws the many lights that have `Light.merges` as a few lamps. Fires start, split, join and die all the time, so a lamp
 * belongs to a place and not to an entity, and hands its power to the next by a cross-fade.
 */
export class FireLamps {
  private held: readonly Held[] = [];
  private lastKey = 0;

  /** @param seconds The time since the last frame. With Infinity, nothing fades. */
  update(lights: readonly Lamp[], seconds: number): Lamp[] {
    const eased = 1 - Math.exp(-seconds / EASING_SECONDS);
    const clusters = groupBy(lights, ({ room }) => room).flatMap((group) => [...clustersOf(group)]);
    const left = new Set(this.held);
    const lit = clusters.map(([cluster, members]): Held => {
      const merged = mergeLamps(members);
      const kept = this.held.find((held) => held.cluster === cluster && nextPlaceOf(held.lamp, members));
      if (kept) left.delete(kept);
      const before = kept?.lamp ?? { ...hostOf(members, merged.power), key: --this.lastKey, power: 0 };
      const at = nextPlaceOf(before, members) ?? before.at;
      // Whole metres keep the radius steady, because each change of it redraws the shadow.
      const radius = Math.max(...members.map((light) => light.radius + Math.round(distance(light.at, at) / 2)));
      const power = before.power + (merged.power - before.power) * eased;
      return { cluster, lamp: { ...before, colour: merged.colour, at, radius, power } };
    });
    const fading = [...left].map(({ cluster, lamp }) => ({
      cluster,
      lamp: { ...lamp, power: lamp.power * (1 - eased) },
    }));
    this.held = [...lit, ...fading.filter(({ lamp }) => lamp.power > MIN_POWER)];
    return this.held.map(({ lamp }) => lamp);
  }
}
