import { Color, SRGBColorSpace } from 'three';
import type { Entity } from '../../ecs/index.ts';
import { beamOf, type Beam } from '../../game/light/beam.ts';
import { LIGHT_GAIN, brightnessOf, lampPosition } from '../../game/light/light-model.ts';
import { Light } from '../../game/light/properties.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import type { Space } from '../../space/space.ts';
import type { Room } from '../../space/terrain/room.ts';
import { groupBy } from '../util/group-by.ts';

/** A light as it is drawn: one entity's `Light`, or several point lights merged at the position of the strongest. */
export interface Lamp extends Beam {
  readonly entity: Entity;
  readonly at: Vec;
  readonly room: Room | undefined;
  readonly radius: number;
  /** Multiplies the falloff. */
  readonly power: number;
  /** Normalised to a luminance of 1, so that a lamp's colour never changes how bright it looks. */
  readonly colour: Color;
  readonly flicker: number;
  /** Its `Light.merges`. */
  readonly merges?: number;
  /** Tells apart the lamps that do not last as long as their entities. It is below 0. */
  readonly key?: number;
}

interface Choice {
  readonly lamps: readonly Lamp[];
  /** The number of lights that were merged into another. */
  readonly merged: number;
  /** The number of lamps that are not drawn at all. */
  readonly omitted: number;
}

/** The most lamps of one room that may reach one point. More would cost time, and could not be told apart. */
const MAX_OVERLAPPING = 16;
/** The fraction by which a lamp's colour is mixed with white, because the eye adapts to firelight. */
const ADAPTATION = 0.09;
const WHITE = new Color(1, 1, 1);

/** Returns the position of each light that is on. */
export function lampPositions(space: Space): Pick<Lamp, 'entity' | 'at'>[] {
  const { world } = space;
  return world.all(Light).flatMap((entity) => {
    const at = world.get(entity, Light.on) ? lampPosition(space, entity) : undefined;
    return at ? { entity, at } : [];
  });
}

export function readLamps(space: Space): Lamp[] {
  const { world } = space;
  return lampPositions(space).flatMap(({ entity, at }) => {
    const { radius, red, green, blue, flicker, merges } = world.read(entity, Light);
    const colour = new Color().setRGB(red, green, blue, SRGBColorSpace).lerp(WHITE, ADAPTATION);
    colour.multiplyScalar(1 / (0.2126 * colour.r + 0.7152 * colour.g + 0.0722 * colour.b));
    const room = space.terrain.rooms.at(at);
    const power = LIGHT_GAIN * brightnessOf(space, entity);
    return power > 0 ? [{ entity, at, room, radius, power, colour, flicker, merges, ...beamOf(space, entity) }] : [];
  });
}

export const keyOfLamp = ({ key, entity }: Lamp): number => key ?? entity;

const gapTo = (eye: Vec, { at, radius }: Lamp): number => distance(at, eye) - radius;

/**
 * Fits any number of lights into `limit` lamps. Cones cannot be merged, so the nearest are kept as they are, and may
 * take a quarter of the lamps however many point lights there are.
 */
export function chooseLamps(all: readonly Lamp[], eye: Vec, limit: number): Choice {
  const points = all.filter(({ spread }) => spread === 1);
  const cones = all.filter(({ spread }) => spread < 1).toSorted((a, b) => gapTo(eye, a) - gapTo(eye, b));
  const kept = cones.slice(0, Math.max(limit / 4, limit - points.length));
  const { lamps, merged, omitted } = choosePointLamps(points, eye, limit - kept.length);
  return { lamps: [...kept, ...lamps], merged, omitted: omitted + cones.length - kept.length };
}

/**
 * Dense clusters are merged first. Then the rooms furthest from the eye
 * are merged into one lamp each, and only then are the furthest lamps left out.
 */
function choosePointLamps(all: readonly Lamp[], eye: Vec, limit: number): Choice {
  const gap = (lamp: Lamp): number => gapTo(eye, lamp);
  const rooms = groupBy(all, ({ room }) => room).map((lamps) => mergeClusters(lamps, limit));
  let count = rooms.reduce((sum, lamps) => sum + lamps.length, 0);
  if (count <= limit) return { lamps: rooms.flat(), merged: all.length - count, omitted: 0 };

  const furthestFirst = rooms.toSorted((a, b) => Math.min(...b.map(gap)) - Math.min(...a.map(gap)));
  const lamps = furthestFirst.flatMap((group, rank) => {
    if (count <= limit || rank === furthestFirst.length - 1) return group;
    count -= group.length - 1;
    return [mergeLamps(group)];
  });
  return {
    lamps: lamps.toSorted((a, b) => gap(a) - gap(b)).slice(0, limit),
    merged: all.length - count,
    omitted: Math.max(0, count - limit),
  };
}

/**
 * Merges the lamps in each cell of a grid, doubling the cell size until no point is crowded. The result does not depend
 * on the eye, so it is stable.
 */
function mergeClusters(lamps: readonly Lamp[], limit: number): readonly Lamp[] {
  let merged = lamps;
  for (let size = 0.5; merged.length > limit * 4 || isCrowded(merged); size *= 2) {
    const cubeOf = ({ at }: Lamp): string => [at.x, at.y, at.z].map((metres) => Math.floor(metres / size)).join();
    merged = groupBy(lamps, cubeOf).map(mergeLamps);
    if (merged.length <= MAX_OVERLAPPING) break;
  }
  return merged;
}

function isCrowded(lamps: readonly Lamp[]): boolean {
  const reaching = (point: Vec): number => lamps.filter(({ at, radius }) => distance(at, point) < radius).length;
  return lamps.length > MAX_OVERLAPPING && lamps.some(({ at }) => reaching(at) > MAX_OVERLAPPING);
}

export function mergeLamps(lamps: readonly Lamp[]): Lamp {
  const host = lamps.reduce((best, lamp) => ((lamp.power - best.power || best.entity - lamp.entity) > 0 ? lamp : best));
  const power = lamps.reduce((sum, lamp) => sum + lamp.power, 0);
  const colour = lamps.reduce(
    (sum, lamp) => sum.add(lamp.colour.clone().multiplyScalar(lamp.power / power)),
    new Color(0),
  );
  const radius = Math.max(...lamps.map((lamp) => lamp.radius + distance(lamp.at, host.at)));
  return { ...host, power, colour, radius };
}
