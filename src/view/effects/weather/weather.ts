import { OrthographicCamera, Vector2, type InstancedBufferGeometry, type Object3D } from 'three';
import { expandBox } from '../../../space/math/box.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { Rooms } from '../../../space/terrain/rooms.ts';
import type { VoxelGrid } from '../../lighting/voxel-grid.ts';
import { disposeMesh, type Quad } from '../../renderer/quads.ts';
import type { RenderResources } from '../../renderer/render-resources.ts';
import { MAX_RAINDROPS, createRain } from './rain.ts';
import { RAIN_MAP_HEADROOM } from './weather-shader.ts';
import { bakeWeatherVolumes } from './weather-volumes.ts';

/** Draws a level's fog and rain. Neither costs anything while it is out of sight. */
export class Weather {
  readonly rain: Quad<InstancedBufferGeometry>;
  private readonly outdoors: readonly Room[];
  /** The rooms with rain, and their neighbours, into which rain may fall through a hole. */
  private readonly rainy: readonly Room[];
  private readonly maxRain: number;

  constructor(
    private readonly resources: RenderResources,
    rooms: Rooms,
    private readonly cells: VoxelGrid,
  ) {
    const { lighting } = resources.materials;
    const volumes = resources.cache.getOrCreate(['climate', rooms.all, cells], () => bakeWeatherVolumes(rooms, cells));
    this.rain = createRain(lighting);
    this.outdoors = rooms.all.filter(({ sky }) => sky);
    this.rainy = this.outdoors
      .filter(({ rain }) => rain > 0)
      .flatMap(({ bounds }) => rooms.intersecting(expandBox(bounds, 1)));
    this.maxRain = this.outdoors.reduce((most, { rain }) => Math.max(most, rain), 0);
    lighting.hues.value = volumes.hues;
    lighting.fogs.value = volumes.fogs;
    // Upload the texture now. three would wait until fog first comes into sight.
    resources.renderer.initTexture(volumes.fogs);
    lighting.shelter.value = resources.shadows.rain.texture;
  }

  /** Draws the rain's occlusion map: the depth, from straight above, of everything that stops rain. */
  drawRainMap(roofs: Object3D[]): void {
    if (this.maxRain === 0) return;
    const { rain: map } = this.resources.shadows;
    const { corner, counts, size } = this.cells;
    const height = counts.y * size + RAIN_MAP_HEADROOM;
    const camera = new OrthographicCamera(0, counts.x * size, 0, -counts.z * size, 0, height);
    camera.position.set(corner.x, corner.y + height, corner.z);
    camera.rotation.x = -Math.PI / 2;
    map.draw({ x: 0, y: 0, size: map.size }, camera, roofs);
  }

  /**
   * Call this after the lamps are up to date.
   * @param drawAll Draws fog and rain even if there is none, which compiles their shaders.
   */
  update(visible: ReadonlySet<Room>, sky: boolean, drawAll: boolean): void {
    const { renderer, camera, materials, fog, settings } = this.resources;
    const { weather, lightOnly } = materials.lighting;
    const foggy = [...visible, ...(sky ? this.outdoors : [])].some(({ fog }) => fog > 0);
    const { x, y } = renderer.getDrawingBufferSize(new Vector2());
    weather.value.set(1 / x, 1 / y, Number(foggy), this.maxRain);
    const raining = this.rainy.some((room) => sky || visible.has(room));
    this.rain.visible = drawAll || (raining && !lightOnly.value);
    this.rain.geometry.instanceCount = Math.ceil(MAX_RAINDROPS * settings.detail);
    if (foggy || drawAll) fog.draw(renderer, camera);
  }

  dispose(): void {
    disposeMesh(this.rain);
  }
}
