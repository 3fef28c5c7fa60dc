import { DataArrayTexture, DataUtils, HalfFloatType, LinearFilter } from 'three';
import { boxAround } from '../../space/math/box.ts';
import { closestOnSegment, cornerAfter, polygonContains, type Polygon } from '../../space/math/polygon.ts';
import { flatDistance, vec, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { Lamp } from './lamps.ts';
import { MAX_LAMPS } from './uniforms.ts';

/** The width of one lamp's map, in texels. */
export const BOUNCE_MAP_SIZE = 32;
/** The furthest that bounce light reaches, in metres. */
export const MAX_BOUNCE_RADIUS = 20;
/** How far a map extends past the light, in metres. It is centred on whole metres, so a carried lamp seldom redraws it. */
export const BOUNCE_MAP_MARGIN = 1.5;
/** The fraction of a lamp's light that its room reflects. */
const BOUNCE = { indoors: 0.36, outdoors: 0.16 };
/** The fraction of that which is left round the narrowest cone, whose light falls far from the lamp. */
const NARROW_BOUNCE = 0.25;

const LAYER_LENGTH = BOUNCE_MAP_SIZE * BOUNCE_MAP_SIZE * 4;

/** The horizontal distance from a point to an outline. It is negative inside. */
function signedDistance(outline: Polygon, point: Vec): number {
  let nearest = Infinity;
  outline.forEach((corner, index) => {
    nearest = Math.min(nearest, flatDistance(closestOnSegment(corner, cornerAfter(outline, index), point), point));
  });
  return polygonContains(outline, point) ? -nearest : nearest;
}

/**
 * Confines each lamp's bounce light, which has no shadows, to the lamp's own room. Each slot has one layer of a texture
 * array, which is a plan of the room round the lamp. Its channels are:
 * - R: the signed distance to the room's outline.
 * - G and B: the heights of the floor and the ceiling, from the whole metre below the lamp.
 * - A: the fraction of the light that bounces.
 */
export class BounceMaps {
  private readonly texels = new Uint16Array(LAYER_LENGTH * MAX_LAMPS);
  readonly texture = new DataArrayTexture(this.texels, BOUNCE_MAP_SIZE, BOUNCE_MAP_SIZE, MAX_LAMPS);
  private readonly drawn = new Map<number, { room: Room | undefined; key: string }>();

  constructor(private readonly rooms: Rooms) {
    this.texture.type = HalfFloatType;
    this.texture.minFilter = this.texture.magFilter = LinearFilter;
    this.texture.needsUpdate = true;
  }

  /** Redraws a slot's map, unless it already suits the lamp. */
  place(slot: number, { at, radius, spread, room }: Lamp): void {
    // The shader rounds the position in single precision.
    const [x, y, z] = [at.x, at.y, at.z].map((metres) => Math.floor(Math.fround(metres)));
    const half = Math.min(radius, MAX_BOUNCE_RADIUS) + BOUNCE_MAP_MARGIN;
    const [before, key] = [this.drawn.get(slot), [x, y, z, half, spread].join()];
    if (before?.key === key && before.room === room) return;
    this.drawn.set(slot, { room, key });
    this.texture.needsUpdate = true;

    const layer = this.texels.subarray(slot * LAYER_LENGTH, (slot + 1) * LAYER_LENGTH).fill(0);
    if (!room) return;
    const fraction = (room.sky ? BOUNCE.outdoors : BOUNCE.indoors) * (NARROW_BOUNCE + (1 - NARROW_BOUNCE) * spread);
    const texel = [0, room.bounds.min.y - y, room.bounds.max.y - y, fraction].map((each) =>
      DataUtils.toHalfFloat(each),
    );
    // A sky room's outline takes in the buildings that stand in it.
    const near = room.sky ? this.rooms.intersecting(boxAround(at, vec(half, half, half))) : [];
    const buildings = near.flatMap(({ outline, exterior }) => (exterior ? { outline, wall: exterior.thickness } : []));
    const outsideAt = (point: Vec): number =>
      Math.max(
        signedDistance(room.outline, point),
        ...buildings.map(({ outline, wall }) => wall - signedDistance(outline, point)),
      );
    const offsetOf = (index: number): number => (((index + 0.5) / BOUNCE_MAP_SIZE) * 2 - 1) * half;
    for (let row = 0; row < BOUNCE_MAP_SIZE; row++) {
      for (let column = 0; column < BOUNCE_MAP_SIZE; column++) {
        texel[0] = DataUtils.toHalfFloat(outsideAt(vec(x + offsetOf(column), 0, z + offsetOf(row))));
        layer.set(texel, (row * BOUNCE_MAP_SIZE + column) * 4);
      }
    }
  }
}
