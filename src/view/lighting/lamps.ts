import { Color, SRGBColorSpace } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { LIGHT_GAIN, lampPosition } from '../../game/light/light-model.ts';
import { Light } from '../../game/light/properties.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import type { Space } from '../../space/space.ts';
import type { Room } from '../../space/terrain/rooms.ts';
import { groupBy } from '../util/group-by.ts';

/** A light as it is drawn: one entity's, or several merged at the place of the strongest. */
export interface Lamp {
  readonly entity: Entity;
  readonly at: Vec;
  readonly room: Room | undefined;
  readonly radius: number;
  /** What the falloff is multiplied by. */
  readonly power: number;
  /** Of luminance 1, so that a lamp's colour never changes how bright it looks. */
  readonly colour: Color;
  readonly flicker: number;
}

interface Choice {
  readonly lamps: readonly Lamp[];
  /** How many lights shine from another's place. */
  readonly merged: number;
  /** How many are not drawn at all. */
  readonly omitted: number;
}

/** Lamps of one room that may reach one place. More only cost time: they are not told apart. */
const MAX_OVERLAPPING = 16;
/** The eye gets used to firelight, and sees it whiter than it is. */
const ADAPTATION = 0.09;
const WHITE = new Color(1, 1, 1);

/** Where each light that is on shines from. */
export function lampPlaces(space: Space): Pick<Lamp, 'entity' | 'at'>[] {
  const { world } = space;
  return world.all(Light).flatMap((entity) => {
    const at = world.get(entity, Light.on) ? lampPosition(space, entity) : undefined;
    return at ? { entity, at } : [];
  });
}

export function readLamps(space: Space): Lamp[] {
  const { world } = space;
  return lampPlaces(space).flatMap(({ entity, at }) => {
    const { radius, brightness, red, green, blue, flicker } = world.read(entity, Light);
    const colour = new Color().setRGB(red, green, blue, SRGBColorSpace).lerp(WHITE, ADAPTATION);
    colour.multiplyScalar(1 / (0.2126 * colour.r + 0.7152 * colour.g + 0.0722 * colour.b));
    const room = space.terrain.rooms.at(at);
    return brightness > 0 ? [{ entity, at, room, radius, power: LIGHT_GAIN * brightness, colour, flicker }] : [];
  });
}

/**
 * Fits any number of lights into `most` lamps. Crowds are thinned first. Then the rooms furthest from the eye are
 * merged into one lamp each, and only then are the furthest lamps left out.
 */
export function chooseLamps(all: readonly Lamp[], eye: Vec, most: number): Choice {
  const gap = ({ at, radius }: Lamp): number => distance(at, eye) - radius;
  const rooms = groupBy(all, ({ room }) => room).map((lamps) => thin(lamps, most));
  let count = rooms.reduce((sum, lamps) => sum + lamps.length, 0);
  if (count <= most) return { lamps: rooms.flat(), merged: all.length - count, omitted: 0 };

  const furthestFirst = rooms.toSorted((a, b) => Math.min(...b.map(gap)) - Math.min(...a.map(gap)));
  const lamps = furthestFirst.flatMap((group, rank) => {
    if (count <= most || rank === furthestFirst.length - 1) return group;
    count -= group.length - 1;
    return [merge(group)];
  });
  return {
    lamps: lamps.toSorted((a, b) => gap(a) - gap(b)).slice(0, most),
    merged: all.length - count,
    omitted: Math.max(0, count - most),
  };
}

/** Merges lamps that share a cube, of doubling size, until none is crowded. It does not depend on the eye, so it is steady. */
function thin(lamps: readonly Lamp[], most: number): readonly Lamp[] {
  let thinned = lamps;
  for (let size = 0.5; thinned.length > most * 4 || isCrowded(thinned); size *= 2) {
    const cubeOf = ({ at }: Lamp): string => [at.x, at.y, at.z].map((metres) => Math.floor(metres / size)).join();
    thinned = groupBy(lamps, cubeOf).map(merge);
    if (thinned.length <= MAX_OVERLAPPING) break;
  }
  return thinned;
}

function isCrowded(lamps: readonly Lamp[]): boolean {
  const reaching = (point: Vec): number => lamps.filter(({ at, radius }) => distance(at, point) < radius).length;
  return lamps.length > MAX_OVERLAPPING && lamps.some(({ at }) => reaching(at) > MAX_OVERLAPPING);
}

function merge(lamps: readonly Lamp[]): Lamp {
  const host = lamps.reduce((best, lamp) => ((lamp.power - best.power || best.entity - lamp.entity) > 0 ? lamp : best));
  const power = lamps.reduce((sum, lamp) => sum + lamp.power, 0);
  const colour = lamps.reduce(
    (sum, lamp) => sum.add(lamp.colour.clone().multiplyScalar(lamp.power / power)),
    new Color(0),
  );
  const radius = Math.max(...lamps.map((lamp) => lamp.radius + distance(lamp.at, host.at)));
  return { ...host, power, colour, radius };
}
