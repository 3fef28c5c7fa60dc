import { Box3, Matrix4, OrthographicCamera, Vector3, type Mesh } from 'three';
import { grow, meets, type Box } from '../../space/box.ts';
import type { Room } from '../../space/rooms.ts';
import { distance, type Vec } from '../../space/vector.ts';
import type { Caster } from './casters.ts';
import type { DepthMap, Tile } from './depth-map.ts';
import { MOON_MAP_SIZE as SIZE } from './shadow-maps.ts';

/** Metres. The map covers a smaller level whole, and follows the eye through a larger one. */
const WIDEST = 90;
/** Metres. A change further than this from every room in sight can wait. */
const LONGEST_SHADOW = 2.5;
/** From the camera's cube, which runs from -1 to 1, to the texture's. */
const TO_TEXTURE = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

/** The moon's shadow. It is drawn once, and patched where things move. */
export class MoonShadow {
  /** From the world to the texture. */
  readonly matrix = new Matrix4();
  /** Metres. */
  texel = 0;
  private readonly camera = new OrthographicCamera();
  private aimed: { direction: Vec; eye: Vec } | undefined;
  private patches: Box[] = [];

  constructor(
    private readonly map: DepthMap,
    private readonly level: Box,
    private readonly walls: readonly Mesh[],
  ) {
    for (const { geometry } of walls) geometry.computeBoundingBox();
  }

  spoil(): void {
    this.aimed = undefined;
  }

  /** Notes where things have changed. Boxes that lie close together share a patch. */
  disturb(changed: readonly Caster[]): void {
    for (const { bounds } of changed) {
      const box = toBox3(bounds);
      const near = this.patches.findIndex((patch) => toBox3(patch).expandByScalar(1).intersectsBox(box));
      if (near < 0) this.patches.push(box);
      else this.patches[near] = box.union(toBox3(this.patches[near]));
    }
  }

  /** Redraws up to `budget` patches, oldest first, or the whole map if it must. Gives the number of redraws. */
  redraw(direction: Vec, eye: Vec, visible: ReadonlySet<Room>, casters: readonly Caster[], budget: number): number {
    const strayed = this.aimed && this.texel * SIZE >= WIDEST && distance(eye, this.aimed.eye) > WIDEST / 6;
    if (!this.aimed || strayed || distance(direction, this.aimed.direction) > 1e-4) {
      this.aim(direction, eye);
      this.patches = [];
      this.drawTile({ x: 0, y: 0, size: SIZE }, casters);
      return 1;
    }
    const shows = (patch: Box): boolean => [...visible].some(({ box }) => meets(box, grow(patch, LONGEST_SHADOW)));
    const due = this.patches.filter(shows).slice(0, budget);
    this.patches = this.patches.filter((patch) => !due.includes(patch));
    for (const patch of due) {
      const { min, max } = toBox3(patch).applyMatrix4(this.matrix);
      const size = Math.min(SIZE, Math.ceil(Math.max(max.x - min.x, max.y - min.y) * SIZE) + 4);
      const [x, y] = [min.x, min.y].map((share) => Math.min(SIZE - size, Math.max(0, Math.floor(share * SIZE) - 2)));
      this.drawTile({ x, y, size }, casters);
    }
    return due.length;
  }

  private drawTile(tile: Tile, casters: readonly Caster[]): void {
    this.camera.setViewOffset(SIZE, SIZE, tile.x, SIZE - tile.y - tile.size, tile.size, tile.size);
    const covers = (bounds: Box): boolean => {
      const { min, max } = toBox3(bounds).applyMatrix4(this.matrix);
      return (
        max.x * SIZE > tile.x &&
        min.x * SIZE < tile.x + tile.size &&
        max.y * SIZE > tile.y &&
        min.y * SIZE < tile.y + tile.size
      );
    };
    const walls = this.walls.filter(({ geometry }) => !geometry.boundingBox || covers(geometry.boundingBox));
    const things = casters.filter(({ bounds }) => covers(bounds)).map(({ object }) => object);
    this.map.draw(tile, this.camera, [...walls, ...things]);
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
    // On whole texels, shadows keep their edges when the map moves.
    middle.divideScalar(this.texel).round().multiplyScalar(this.texel);
    [camera.left, camera.right] = [middle.x - width / 2, middle.x + width / 2];
    [camera.bottom, camera.top] = [middle.y - width / 2, middle.y + width / 2];
    [camera.near, camera.far] = [-seen.max.z, -seen.min.z];
    camera.clearViewOffset();
    this.matrix.copy(TO_TEXTURE).multiply(camera.projectionMatrix).multiply(camera.matrixWorldInverse);
    this.aimed = { direction, eye: { ...eye } };
  }
}

const toBox3 = ({ min, max }: Box): Box3 => new Box3(new Vector3().copy(min), new Vector3().copy(max));
