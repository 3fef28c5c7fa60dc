import { MathUtils, Matrix4, Vector3 } from 'three';
import { CAVE_FACET } from '../../content/art/budget/land-cost.ts';
import type { Box } from '../../space/math/box.ts';
import { cornerAfter, turnOf } from '../../space/math/polygon.ts';
import { clamp } from '../../space/math/scalar.ts';
import {
  UP,
  addScaled,
  atHeight,
  cross,
  distance,
  flatDistance,
  mix,
  normalise,
  subtract,
  vec,
  type Vec,
} from '../../space/math/vector.ts';
import { facesOf, type Face } from '../../space/terrain/faces.ts';
import { closestInAperture, type Portal } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { MeshBuilder } from '../level/mesh-builder.ts';
import { boulder } from '../modelling/boulder.ts';
import { randomBetween, seededRandom } from '../util/random.ts';
import { rockTintAt } from './land-surface.ts';
import { addRockFace } from './rock-face.ts';

/** How far rock stands out where people walk, and the height above which it may lean further, in metres. */
export const ROCK_REACH = 0.3;
const HEADROOM = 2.1;
const MAX_OVERHANG = 1.5;
/** Rock flattens over this many metres towards an opening, a corner that juts out, or a fixture. */
const FADE = 0.5;
const STALACTITES_PER_SQUARE_METRE = 0.35;

/** Covers a room's walls and ceiling with natural rock, which leans in overhead. */
export function addCaveRock(builder: MeshBuilder, rooms: Rooms, room: Room, fixtures: readonly Box[]): void {
  const { outline, bounds } = room;
  const exits = exitsOf(rooms, room);
  const jutting = outline.filter(
    (corner, index) => turnOf(outline.at(index - 1) ?? corner, corner, cornerAfter(outline, index)) < 0,
  );
  const clearanceAt = (point: Vec, corners: readonly Vec[]): number =>
    Math.min(
      FADE,
      ...exits.map((exit) => distance(point, closestInAperture(exit, point))),
      ...corners.map((corner) => flatDistance(point, corner)),
      ...fixtures.map((box) => distanceToBox(point, box)),
    ) / FADE;
  for (const face of facesOf(rooms, room)) {
    const isWall = face.normal.y === 0;
    if (face.normal.y > 0 || (room.sky && !isWall)) continue;
    const reachAt = (point: Vec): number => {
      const spare = Math.max(0, point.y - bounds.min.y - HEADROOM);
      const reach = isWall ? ROCK_REACH + 0.5 * spare * (1 + spare) : 0.7 * spare;
      const top = room.sky ? Math.min(1, bounds.max.y - point.y) : 1;
      return Math.min(MAX_OVERHANG, reach) * top * clearanceAt(point, isWall ? jutting : []);
    };
    addRockFace(builder, face, { material: isWall ? room.walls : room.ceiling, facet: CAVE_FACET, reachAt });
    if (!isWall) addStalactites(builder, face, room);
  }
  for (const exit of exits)
    if (exit.rooms.every(({ open, style }) => open || style === room.style)) addMouth(builder, exit, room.walls);
}

/** The portals that lead to other rooms. */
export const exitsOf = (rooms: Rooms, room: Room): Portal[] =>
  rooms.portalsOf(room).filter(({ rooms: [first, second] }) => first !== second);

const distanceToBox = (point: Vec, { min, max }: Box): number =>
  distance(point, vec(clamp(point.x, min.x, max.x), clamp(point.y, min.y, max.y), clamp(point.z, min.z, max.z)));

function addStalactites(builder: MeshBuilder, { corners, area }: Face, { bounds, ceiling }: Room): void {
  const random = seededRandom(corners[0].x, corners[0].z);
  const middle = mix(corners[0], corners[corners.length >> 1], 0.5);
  for (let count = 0; count < area * STALACTITES_PER_SQUARE_METRE; count++) {
    const index = Math.floor(random() * corners.length);
    const origin = mix(middle, mix(corners[index], cornerAfter(corners, index), random()), 0.9 * Math.sqrt(random()));
    const drop = Math.min(2.4, origin.y - bounds.min.y - HEADROOM) * randomBetween(random, 0.55, 1);
    if (drop < 0.4) continue;
    const radius = drop * randomBetween(random, 0.12, 0.2);
    const profile = [
      [0, -drop],
      [0.16, -0.8 * drop],
      [0.45, -0.5 * drop],
      [1, -0.25 * drop],
      [1.5, 0],
    ] as const;
    builder.lathe({ origin, x: vec(radius, 0, 0), y: UP, z: vec(0, 0, radius) }, profile, 6, { material: ceiling });
  }
}

/** Hides the straight edges of an upright opening behind an arch of boulders. */
function addMouth(builder: MeshBuilder, { corners, bounds: { min, max } }: Portal, material: string): void {
  if (corners.length !== 2) return;
  const random = seededRandom(min.x, min.z);
  const [left, right] = corners;
  const along = normalise(subtract(right, left));
  const place = (at: Vec, radius: number): void => {
    const depth = at.y - radius > min.y + HEADROOM - 0.3 ? radius : 1.5 * ROCK_REACH;
    const shape = boulder([radius * randomBetween(random, 1, 1.15), radius * randomBetween(random, 0.9, 1.15), depth]);
    const [x, y, z] = [along, UP, cross(along, UP)].map((axis) => new Vector3().copy(axis));
    const { position, normal, uv } = shape.applyMatrix4(
      new Matrix4().makeBasis(x, y, z).setPosition(at.x, at.y, at.z),
    ).attributes;
    const vertices = Array.from({ length: position.count }, (_, index) => ({
      point: new Vector3().fromBufferAttribute(position, index),
      normal: new Vector3().fromBufferAttribute(normal, index),
      uv: [uv.getX(index), uv.getY(index)] as const,
      tint: rockTintAt(at),
    }));
    builder.smoothMesh(vertices, [...vertices.keys()], material);
  };
  const spare = clamp(max.y - min.y - HEADROOM, 0, 1);
  for (const [side, outward] of [
    [left, -1],
    [right, 1],
  ] as const) {
    for (let y = min.y + 0.4; y < max.y; y += 1) {
      const radius = randomBetween(random, 0.7, 0.95);
      const lean = MathUtils.smoothstep(y - min.y, HEADROOM - 0.5, HEADROOM + 1) * 0.5;
      place(addScaled(atHeight(side, y), along, outward * (radius - ROCK_REACH - lean)), radius);
    }
  }
  const stones = Math.ceil(flatDistance(left, right) / 1.1);
  for (let stone = 0; stone <= stones; stone++) {
    const [fraction, radius] = [stone / stones, randomBetween(random, 0.75, 1.05)];
    const sag = 0.15 + spare * (0.15 + 2.2 * (fraction - 0.5) ** 2);
    place(atHeight(mix(left, right, fraction), max.y + radius - sag), radius);
  }
}
