import {
  BufferAttribute,
  Color,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
} from 'three';
import type { Art } from '../../content/art/art.ts';
import { expandBox, sizeOf, type Box } from '../../space/math/box.ts';
import { UP, raise, vec, type Vec } from '../../space/math/vector.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import type { LightingUniforms } from '../lighting/uniforms.ts';
import { randomBetween, seededRandom } from '../util/random.ts';
import { smoothNoise } from '../util/rock-noise.ts';
import { GRASS_FRAGMENT, GRASS_VERTEX } from './grass-shader.ts';
import { growthTintAt, shorenessAt, steepnessAt, type LandPoint } from './land-surface.ts';

/** A level's tufts are one draw call. A larger level has sparser grass. */
const MAX_TUFTS = 30_000;
const TUFTS_PER_SQUARE_METRE = 14;
const BLADES = 10;

/** A height field or a floor on which grass may grow. */
interface Meadow {
  readonly bounds: Box;
  readonly material: string;
  readonly surfaceAt: (point: Vec) => LandPoint | undefined;
}

function meadowsOf({ grounds, rooms }: Terrain): Meadow[] {
  const fields = grounds.map((field): Meadow => ({
    bounds: field.bounds,
    material: field.solid.material,
    surfaceAt(point) {
      const surface = field.surfaceAt(point);
      return surface && { at: surface.point, normal: surface.normal };
    },
  }));
  const floors = rooms.all
    .filter(({ sky }) => sky)
    .map((room): Meadow => ({
      bounds: room.bounds,
      material: room.floor,
      surfaceAt({ x, z }) {
        const at = vec(x, room.bounds.min.y, z);
        return rooms.at(raise(at, 0.05)) === room && !rooms.at(raise(at, -0.05)) ? { at, normal: UP } : undefined;
      },
    }));
  return [...fields, ...floors];
}

/** Builds the tufts of every material that has `grass`, in a random order, so that drawing fewer thins them evenly. */
export function sowGrass(terrain: Terrain, materials: Art['materials'], seaLevel: number): InstancedBufferGeometry {
  const meadows = meadowsOf(terrain).filter(({ material }) => materials.get(material)?.grass);
  const areaOf = ({ bounds }: Meadow): number => sizeOf(bounds).x * sizeOf(bounds).z;
  const total = meadows.reduce((sum, meadow) => sum + areaOf(meadow), 0);
  const density = Math.min(TUFTS_PER_SQUARE_METRE, (2 * MAX_TUFTS) / total);
  const random = seededRandom(5);
  const tufts: { root: number[]; hue: number[]; order: number }[] = [];
  for (const meadow of meadows) {
    const { min, max } = meadow.bounds;
    const { grass = 0, colour, shore } = materials.get(meadow.material) ?? {};
    const own = new Color(colour);
    for (let count = 0; count < density * areaOf(meadow); count++) {
      const point = meadow.surfaceAt(vec(randomBetween(random, min.x, max.x), 0, randomBetween(random, min.z, max.z)));
      if (!point || steepnessAt(point) > 0.08 || (shore && shorenessAt(point, seaLevel) > 0.15)) continue;
      const { at } = point;
      const lush = 0.55 + 0.5 * smoothNoise(at.x * 0.25, 4, at.z * 0.25) + 0.3 * smoothNoise(at.x, 5, at.z);
      if (random() > lush + 0.3 || !isInTheOpen(terrain, at)) continue;
      const hue = growthTintAt(at)
        .multiply(own)
        .multiplyScalar(randomBetween(random, 0.75, 1.25));
      const height = grass * (0.4 + 0.6 * Math.max(0, lush)) * randomBetween(random, 0.6, 1.2);
      tufts.push({ root: [at.x, at.y - 0.02, at.z, height], hue: hue.toArray(), order: random() });
    }
  }
  const kept = tufts.toSorted((a, b) => a.order - b.order).slice(0, MAX_TUFTS);
  return tuftGeometry()
    .setAttribute('root', new InstancedBufferAttribute(Float32Array.from(kept.flatMap(({ root }) => root)), 4))
    .setAttribute('hue', new InstancedBufferAttribute(Float32Array.from(kept.flatMap(({ hue }) => hue)), 3));
}

/** Whether a root is under the sky, and not under or beside a solid or a building. */
function isInTheOpen(terrain: Terrain, root: Vec): boolean {
  const tip = raise(root, 0.3);
  const rooms = terrain.rooms.intersecting(expandBox({ min: tip, max: tip }, 0.25));
  return rooms.length > 0 && rooms.every(({ sky }) => sky) && !terrain.hasSolidOn(tip, raise(root, 0.01));
}

/** A tuft of height 1, whose blades taper and curve outwards. */
function tuftGeometry(): InstancedBufferGeometry {
  const random = seededRandom(6);
  const [positions, indices]: number[][] = [[], []];
  for (let blade = 0; blade < BLADES; blade++) {
    const [cos, sin] = [Math.cos(blade * 2.4), Math.sin(blade * 2.4)];
    const [out, lean, tall] = [
      randomBetween(random, 0.03, 0.55),
      randomBetween(random, 0.15, 0.6),
      randomBetween(random, 0.6, 1),
    ];
    for (const [up, side] of [
      [0, -0.03],
      [0, 0.03],
      [0.55, -0.022],
      [0.55, 0.022],
      [1, 0],
    ]) {
      const radius = out + lean * up * up;
      positions.push(cos * radius - sin * side, up * tall, sin * radius + cos * side);
    }
    indices.push(...[0, 1, 2, 2, 1, 3, 2, 3, 4].map((corner) => 5 * blade + corner));
  }
  return new InstancedBufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3));
}

export function createGrass(
  tufts: InstancedBufferGeometry,
  lighting: LightingUniforms,
): Mesh<InstancedBufferGeometry, ShaderMaterial> {
  const material = new ShaderMaterial({
    name: 'grass',
    vertexShader: GRASS_VERTEX,
    fragmentShader: GRASS_FRAGMENT,
    uniforms: lighting,
    side: DoubleSide,
  });
  return Object.assign(new Mesh(tufts, material), { frustumCulled: false });
}
