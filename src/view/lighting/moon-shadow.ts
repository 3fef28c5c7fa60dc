import { Matrix4, OrthographicCamera, SkinnedMesh, Vector3, type Box3, type Mesh, type Object3D } from 'three';
import { expandBox, intersects, type Box } from '../../space/math/box.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { toBox3 } from '../culling/frustum.ts';
import type { ShadowCaster } from './casters.ts';
import type { DepthTile } from './depth-map.ts';
import type { DrawCallBudget } from './draw-call-budget.ts';
import { MOON_MAP_SIZE as SIZE, type ShadowMaps } from './shadow-maps.ts';

/**
 * The greatest width of the map, in metres. It covers a smaller level whole, and follows the eye through a larger one.
 */
const WIDEST = 90;
/** A change that is further than this many metres from every visible room is not redrawn yet. */
const LONGEST_SHADOW = 2.5;
/** Maps clip space, from -1 to 1, to texture space, from 0 to 1. */
const TO_TEXTURE = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

interface Patch {
  readonly box: Box3;
  /** True if a caster has left the static map here, so that the static map must be redrawn too. */
  redrawStatic: boolean;
}

/**
 * The moon's cached shadow map. It is drawn once, and then patched where casters move. A patch is copied from the
 * static map, which has the walls and every caster that has not moved yet, and the other casters are drawn over it.
 */
export class MoonShadow {
  /** Transforms from world space to the map's texture space. */
  readonly matrix = new Matrix4();
  /** The width of one texel, in metres. */
  texel = 0;
  private readonly camera = new OrthographicCamera();
  private aimed: { direction: Vec; eye: Vec } | undefined;
  private patches: Patch[] = [];
  private still = new Set<Object3D>();

  constructor(
    private readonly maps: ShadowMaps,
    private readonly level: Box,
    private readonly walls: readonly Mesh[],
  ) {
    for (const { geometry } of walls) geometry.computeBoundingBox();
  }

  invalidate(): void {
    this.aimed = undefined;
  }

  /** Queues patches for the changed casters. Boxes that lie close together share a patch. */
  markStale(changed: readonly ShadowCaster[]): void {
    for (const { bounds, object } of changed) {
      const [box, redrawStatic] = [toBox3(bounds), this.still.has(object)];
      const near = this.patches.find((patch) => patch.box.clone().expandByScalar(1).intersectsBox(box));
      if (near) Object.assign(near, { box: box.union(near.box), redrawStatic: redrawStatic || near.redrawStatic });
      else this.patches.push({ box, redrawStatic });
    }
    for (const { object } of changed) this.still.delete(object);
  }

  /** Redraws the whole map if the moon or the eye has moved too far, and returns whether it did. */
  follow(direction: Vec, eye: Vec, casters: readonly ShadowCaster[]): boolean {
    const strayed = this.aimed && this.texel * SIZE >= WIDEST && distance(eye, this.aimed.eye) > WIDEST / 6;
    if (this.aimed && !strayed && distance(direction, this.aimed.direction) <= 1e-4) return false;
    this.aim(direction, eye);
    this.patches = [];
    // Skinned meshes stay out of the static map, because they would move at once.
    this.still = new Set(casters.map(({ object }) => object).filter((object) => !(object instanceof SkinnedMesh)));
    return this.drawTile({ x: 0, y: 0, size: SIZE }, true, casters);
  }

  /** Redraws up to `limit` patches, oldest first, and returns their number. */
  redrawPatches(
    visible: ReadonlySet<Room>,
    casters: readonly ShadowCaster[],
    limit: number,
    budget: DrawCallBudget,
  ): number {
    const reaches = [...visible].map(({ bounds }) => expandBox(bounds, LONGEST_SHADOW));
    const shows = (patch: Patch): boolean => reaches.some((reach) => intersects(reach, patch.box));
    const drawn = this.patches
      .filter(shows)
      .slice(0, limit)
      .filter(({ box, redrawStatic }) => {
        const { min, max } = toBox3(box).applyMatrix4(this.matrix);
        const size = Math.min(SIZE, Math.ceil(Math.max(max.x - min.x, max.y - min.y) * SIZE) + 4);
        const [x, y] = [min.x, min.y].map((fraction) =>
          Math.min(SIZE - size, Math.max(0, Math.floor(fraction * SIZE) - 2)),
        );
        return this.drawTile({ x, y, size }, redrawStatic, casters, budget);
      });
    this.patches = this.patches.filter((patch) => !drawn.includes(patch));
    return drawn.length;
  }

  /** Returns false, and draws nothing, if the tile would exceed the budget. */
  private drawTile(
    tile: DepthTile,
    redrawStatic: boolean,
    casters: readonly ShadowCaster[],
    budget?: DrawCallBudget,
  ): boolean {
    const { camera, maps } = this;
    const covers = (bounds: Box): boolean => {
      const { min, max } = toBox3(bounds).applyMatrix4(this.matrix);
      return (
        max.x * SIZE > tile.x &&
        min.x * SIZE < tile.x + tile.size &&
        max.y * SIZE > tile.y &&
        min.y * SIZE < tile.y + tile.size
      );
    };
    const entities = (still: boolean): Object3D[] =>
      casters
        .filter(({ object, bounds }) => this.still.has(object) === still && covers(bounds))
        .map(({ object }) => object);
    const under = redrawStatic
      ? [
          ...this.walls.filter(({ geometry }) => !geometry.boundingBox || covers(geometry.boundingBox)),
          ...entities(true),
        ]
      : [];
    const over = [maps.staticCopy, ...entities(false)];
    if (budget && !budget.spend(under.length + over.length)) return false;
    camera.setViewOffset(SIZE, SIZE, tile.x, SIZE - tile.y - tile.size, tile.size, tile.size);
    if (redrawStatic) maps.staticMoon.draw(tile, camera, under);
    maps.moon.draw(tile, camera, over);
    return true;
  }

  private aim(direction: Vec, eye: Vec): void {
    const { camera } = this;
    camera.position.set(0, 0, 0);
    camera.lookAt(-direction.x, -direction.y, -direction.z);
    camera.updateMatrixWorld();
    const seen = toBox3(this.level).expandByScalar(1).applyMatrix4(camera.matrixWorldInverse);
    const size = seen.getSize(new Vector3());
    const width = Math.min(WIDEST, Math.max(size.x, size.y));
    const middle =
      width < WIDEST ? seen.getCenter(new Vector3()) : new Vector3().copy(eye).applyMatrix4(camera.matrixWorldInverse);
    this.texel = width / SIZE;
    // Snapping to whole texels keeps shadow edges from shimmering when the map moves.
    middle.divideScalar(this.texel).round().multiplyScalar(this.texel);
    [camera.left, camera.right] = [middle.x - width / 2, middle.x + width / 2];
    [camera.bottom, camera.top] = [middle.y - width / 2, middle.y + width / 2];
    [camera.near, camera.far] = [-seen.max.z, -seen.min.z];
    camera.clearViewOffset();
    this.matrix.copy(TO_TEXTURE).multiply(camera.projectionMatrix).multiply(camera.matrixWorldInverse);
    this.aimed = { direction, eye: { ...eye } };
  }
}
