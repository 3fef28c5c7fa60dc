import { OrthographicCamera, Vector2, type InstancedBufferGeometry, type Object3D } from 'three';
import { grow } from '../../../space/math/box.ts';
import type { Room, Rooms } from '../../../space/terrain/rooms.ts';
import type { Cells } from '../../lighting/cells.ts';
import { disposeMesh, type Quad } from '../../renderer/quads.ts';
import type { RenderResources } from '../../renderer/render-resources.ts';
import { bakeClimate } from './climate.ts';
import { DROPS, createRain } from './rain.ts';
import { SHELTER_HEADROOM } from './weather-shader.ts';

/** A level's fog and rain. Neither costs anything while none is in sight. */
export class Weather {
  readonly rain: Quad<InstancedBufferGeometry>;
  private readonly outdoors: readonly Room[];
  /** Those with rain, and those beside them, into which it may fall through a hole. */
  private readonly rainy: readonly Room[];
  private readonly hardestRain: number;

  constructor(
    private readonly studio: RenderResources,
    rooms: Rooms,
    private readonly cells: Cells,
  ) {
    const { lighting } = studio.materials;
    const climate = studio.keep.take(['climate', rooms.all, cells], () => bakeClimate(rooms, cells));
    this.rain = createRain(lighting);
    this.outdoors = rooms.all.filter(({ sky }) => sky);
    this.rainy = this.outdoors.filter(({ rain }) => rain > 0).flatMap(({ box }) => rooms.meeting(grow(box, 1)));
    this.hardestRain = this.outdoors.reduce((most, { rain }) => Math.max(most, rain), 0);
    lighting.hues.value = climate.hues;
    lighting.fogs.value = climate.fogs;
    // three would send it only when fog first comes into sight.
    studio.renderer.initTexture(climate.fogs);
    lighting.shelter.value = studio.shadows.rain.texture;
  }

  /** Draws, from straight above, what stops the rain. */
  shelter(roofs: Object3D[]): void {
    if (this.hardestRain === 0) return;
    const { rain: map } = this.studio.shadows;
    const { corner, counts, size } = this.cells;
    const height = counts.y * size + SHELTER_HEADROOM;
    const camera = new OrthographicCamera(0, counts.x * size, 0, -counts.z * size, 0, height);
    camera.position.set(corner.x, corner.y + height, corner.z);
    camera.rotation.x = -Math.PI / 2;
    map.draw({ x: 0, y: 0, size: map.size }, camera, roofs);
  }

  /**
   * Call it after the lamps are up to date.
   * @param whole Draws even what there is none of, which compiles its shaders.
   */
  update(visible: ReadonlySet<Room>, sky: boolean, whole: boolean): void {
    const { renderer, camera, materials, mist, viewing } = this.studio;
    const { weather, lightOnly } = materials.lighting;
    const foggy = [...visible, ...(sky ? this.outdoors : [])].some(({ fog }) => fog > 0);
    const { x, y } = renderer.getDrawingBufferSize(new Vector2());
    weather.value.set(1 / x, 1 / y, Number(foggy), this.hardestRain);
    const raining = this.rainy.some((room) => sky || visible.has(room));
    this.rain.visible = whole || (raining && !lightOnly.value);
    this.rain.geometry.instanceCount = Math.ceil(DROPS * viewing.detail);
    if (foggy || whole) mist.draw(renderer, camera);
  }

  dispose(): void {
    disposeMesh(this.rain);
  }
}
