import { Color } from 'three';
import type { Art } from '../../content/art/art.ts';
import { centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { UP, heading, scale, vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Surroundings } from '../country/surroundings.ts';
import { randomBetween, seededRandom, type VisualRandom } from '../util/random.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { addChimney, addRoof, type HouseStyle } from './roofs.ts';
import { divide, rectOutline, surfaceFrame, surfaceRect, surfaceToWorld, type SurfaceFrame } from './surface-frame.ts';
import { WallSurface } from './wall-surface.ts';

/**
 * Each ring's distance beyond the level, its height above the level's top, and the spacing of its houses, in metres.
 * The town climbs a hill, so that every ring is visible.
 */
const RINGS = [
  { beyond: 16, above: 2, spacing: 9 },
  { beyond: 34, above: 11, spacing: 12 },
];
const MAX_IN_A_RING = 60;

/** The stock style of a town that no street sets. */
const DEFAULT_TOWN = 'street';
/** On open land the town stands this many metres further off, and its houses are about this tall. */
const ON_LAND = { further: 25, height: 9 };

/**
 * Adds the distant town: rings of houses and towers, wherever the level's horizon is a town.
 * @param street The room whose style they take. Without one, there is a town only if the level asks for it.
 */
export function addSkyline(
  builder: MeshBuilder,
  level: Box,
  styles: Art['styles'],
  street: Room | undefined,
  surroundings: Surroundings,
): void {
  const style = styles.get(street?.style ?? DEFAULT_TOWN);
  const houses = style?.houses;
  if (!style || !houses || !(street || surroundings.isChosen)) return;
  const masonry = street?.walls ?? style.walls;
  const { outland, seaLevel } = surroundings;
  const random = seededRandom(level.min.x, level.max.z);
  const centre = centreOf(level);
  const size = sizeOf(level);
  for (const { beyond, above, spacing } of RINGS) {
    const radius = Math.hypot(size.x, size.z) / 2 + beyond + (outland ? ON_LAND.further : 0);
    const count = Math.min(MAX_IN_A_RING, Math.round((2 * Math.PI * radius) / spacing));
    for (let at = 0; at < count; at++) {
      const outward = heading((360 * at) / count);
      const far = radius + randomBetween(random, 0, 6);
      const [x, z] = [centre.x + outward.x * far, centre.z + outward.z * far];
      const origin = vec(x, (outland?.heightAt(x, z) ?? level.min.y) - 2, z);
      if (!surroundings.isTownAt(centre, origin) || (outland && origin.y + 2 < seaLevel)) continue;
      const frame = surfaceFrame(origin, UP, scale(heading((360 * at) / count + randomBetween(random, -35, 35)), -1));
      const height = (outland ? ON_LAND.height + above / 2 : size.y + above) + 2 + randomBetween(random, -3, 3);
      if (at % 7 === 3) addTower(builder, frame, height + randomBetween(random, 8, 15), houses, masonry, random);
      else addFarHouse(builder, frame, height, houses, random);
    }
  }
}

function addFarHouse(
  builder: MeshBuilder,
  frame: SurfaceFrame,
  height: number,
  houses: HouseStyle,
  random: VisualRandom,
): void {
  const width = randomBetween(random, 7, 11);
  const walls = { material: houses.upper, tint: new Color().setScalar(randomBetween(random, 0.3, 0.6)) };
  builder.prism(frame, rectOutline(surfaceRect(0, 0, width, height)), [-9, 0], walls, 0);
  const rise = width * randomBetween(random, 0.45, 0.7);
  addRoof(builder, { ...frame, origin: surfaceToWorld(frame, 0, height) }, width, 9, rise, houses, walls);
  addChimney(builder, surfaceToWorld(frame, width * 0.25, height, -2), rise + 0.8, houses, random);
  addFarWindows(new WallSurface(builder, frame, width, height), houses);
}

function addTower(
  builder: MeshBuilder,
  frame: SurfaceFrame,
  height: number,
  houses: HouseStyle,
  masonry: string,
  random: VisualRandom,
): void {
  const width = randomBetween(random, 4.5, 6.5);
  const faceStyle = { material: masonry, tint: new Color().setScalar(0.7) };
  builder.prism(frame, rectOutline(surfaceRect(0, 0, width, height)), [-width, 0], faceStyle, 0);
  builder.prism(
    frame,
    rectOutline(surfaceRect(-0.4, height - 1, width + 0.4, height)),
    [-width - 0.4, 0.4],
    faceStyle,
    0,
  );
  const spire = (x: number, z: number, radius: number, tall: number): void => {
    const axis = {
      origin: surfaceToWorld(frame, x, height, z),
      x: scale(frame.x, radius),
      y: UP,
      z: scale(frame.z, radius),
    };
    builder.lathe(
      axis,
      [
        [1, 0],
        [0.62, tall * 0.18],
        [0.02, tall],
        [0, tall * 1.15],
      ],
      8,
      { material: houses.roof },
    );
  };
  spire(width / 2, -width / 2, width * 0.6, randomBetween(random, 8, 15));
  for (const x of [0, width]) for (const z of [0, -width]) spire(x, z, 0.7, 3);
  addFarWindows(new WallSurface(builder, frame, width, height - 1), houses);
}

function addFarWindows(wall: WallSurface, houses: HouseStyle): void {
  for (const top of [wall.height - 1, wall.height - 4, wall.height - 7]) {
    for (const x of divide(0, wall.width, 2.2).slice(1, -1)) {
      const lit = wall.random() < houses.lit * 0.7;
      wall.panel(
        surfaceRect(x - 0.4, top - 1.3, x + 0.4, top),
        0.15,
        wall.variedStyle(lit ? houses.litPane : houses.pane),
      );
    }
  }
}
