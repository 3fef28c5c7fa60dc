import { OrthographicCamera, Vector2, type InstancedBufferGeometry, type Object3D } from 'three';
import { expandBox } from '../../../space/math/box.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { Rooms } from '../../../space/terrain/rooms.ts';
import type { VoxelGrid } from '../../lighting/voxel-grid.ts';
import { disposeMesh, type Quad } from '../../renderer/quads.ts';
import type { RenderResources } from '../../renderer/render-resources.ts';
import type { GasVolume } from '../gas/gas-volume.ts';
import { MAX_RAINDROPS, createRain } from './rain.ts';
import { COARSE_GAS_GRID, GAS_GRID, RAIN_MAP_HEADROOM } from './weather-shader.ts';
import { bakeWeatherVolumes } from './weather-volumes.ts';

/** Below this `detail` setting, gases are drawn on the coarse grid. No setting hides them. */
const MIN_FINE_GAS_DETAIL = 0.6;

/** Draws a level's fog, gases and rain. None costs anything while it is out of sight. */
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
  update(visible: ReadonlySet<Room>, sky: boolean, gas: GasVolume, drawAll: boolean): void {
    const { renderer, camera, materials, fog, settings } = this.resources;
    const { weather, gasSize, lightOnly } = materials.lighting;
    const seen = [...visible, ...(sky ? this.outdoors : [])];
    const foggy = seen.some(({ fog }) => fog > 0);
    const { x, y } = renderer.getDrawingBufferSize(new Vector2());
    weather.value.set(1 / x, 1 / y, Number(foggy), this.maxRain);
    const raining = this.rainy.some((room) => sky || visible.has(room));
    this.rain.visible = drawAll || (raining && !lightOnly.value);
    this.rain.geometry.instanceCount = Math.ceil(MAX_RAINDROPS * settings.detail);
    if (foggy || drawAll) fog.drawFog(renderer, camera);
    const hasGas = gas.isIn(seen) && !lightOnly.value;
    const grid = hasGas && settings.detail >= MIN_FINE_GAS_DETAIL ? GAS_GRID : COARSE_GAS_GRID;
    gasSize.value.w = hasGas ? grid.up : 0;
    if (hasGas || drawAll) fog.drawGas(renderer, camera, grid);
  }

  dispose(): void {
    disposeMesh(this.rain);
  }
}
