import { Group, MathUtils, type Object3D } from 'three';
import type { Art } from '../../content/art/art.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Vec } from '../../space/math/vector.ts';
import { tickTransitionOf, type TickTransition } from '../animation/tick-transition.ts';
import { CountryView, openSeaOf } from '../country/country-view.ts';
import { Surroundings } from '../country/surroundings.ts';
import { cullEntities } from '../culling/cull-entities.ts';
import { MAX_PREPASS_CHUNKS } from '../culling/depth-prepass.ts';
import { isCoveredByDoor } from '../culling/door-occlusion.ts';
import { countDrawCalls, frustumOf } from '../culling/frustum.ts';
import { InstanceBatcher } from '../culling/instance-batcher.ts';
import { PortalVisibility } from '../culling/portal-visibility.ts';
import { TerrainChar } from '../effects/fire/terrain-char.ts';
import { FloatingIcons } from '../effects/floating-icons.ts';
import { GasVolume } from '../effects/gas/gas-volume.ts';
import { Particles } from '../effects/particles/particles.ts';
import { createSky } from '../effects/sky.ts';
import { WaterSurfaces } from '../effects/water/water-surfaces.ts';
import { Weather } from '../effects/weather/weather.ts';
import { EntityViews } from '../entities/entity-views.ts';
import { bakeAmbientVolume } from '../lighting/ambient-volume.ts';
import { Lighting, type LightingCounts } from '../lighting/lighting.ts';
import { Moonbeams } from '../lighting/moonbeams.ts';
import { TERRAIN_CHAR } from '../materials/finish.ts';
import { CameraJolt } from '../renderer/camera-jolt.ts';
import { CameraRig, UNTILTED } from '../renderer/camera-rig.ts';
import { disposeMesh } from '../renderer/quads.ts';
import type { RenderResources } from '../renderer/render-resources.ts';
import { fixturesOf, neverMoves } from './fixtures.ts';
import { LevelGeometry } from './level-geometry.ts';

/** The timing and the viewpoint of one frame. */
export interface ViewFrame {
  /** The interpolation between the last two ticks, from 0 to 1. */
  readonly blend: number;
  /** The time since the last frame. It is 0 while the game is paused. */
  readonly seconds: number;
  /** The direction of the camera, in degrees. */
  readonly yaw: number;
  readonly pitch: number;
  /** A camera position to use instead of the player's eyes. The player's hands are then hidden. */
  readonly eye?: Vec;
}

/** The budget of draw calls for one frame. Shadows get what the main pass leaves. */
export const MAX_DRAW_CALLS = 200;
/** Draw calls reserved for the depth prepass, fog, gases, rain and antialiasing, which are decided after the shadows. */
const RESERVED_CALLS = MAX_PREPASS_CHUNKS + 6;
/** Shadows get at least this many draw calls, however busy the main pass is. */
const MIN_SHADOW_CALLS = 50;

/** Below this `detail` setting, the town round the level is not drawn. */
const MIN_TOWN_DETAIL = 0.2;

/** The scene of one level: its static geometry, entities, lighting and effects. */
export class LevelScene {
  readonly group = new Group();
  readonly geometry: LevelGeometry;
  private readonly lighting: Lighting;
  private readonly moonbeams: Moonbeams;
  private readonly weather: Weather;
  private readonly gas: GasVolume;
  private readonly water: WaterSurfaces;
  private readonly country: CountryView;
  private readonly entities: EntityViews;
  private readonly batcher: InstanceBatcher;
  private readonly particles: Particles;
  private readonly char: TerrainChar;
  private readonly icons: FloatingIcons;
  private readonly sky: ReturnType<typeof createSky>;
  private readonly cameraRig: CameraRig;
  private readonly jolt: CameraJolt;
  private tick: number;
  private transition: TickTransition = 'jumped';
  /** True until the first shadows have been drawn, and again after a lost context. */
  private shadowsMissing = true;

  constructor(
    private readonly resources: RenderResources,
    private readonly game: ReadonlyGame,
    art: Art,
  ) {
    const { materials, noise, shadows, models, camera, cache } = resources;
    const { terrain } = game.space;
    const fixtures = fixturesOf(game);
    this.tick = game.tick;
    const surroundings = new Surroundings(terrain, art, openSeaOf(game, art)?.level);
    this.geometry = new LevelGeometry(terrain, art, materials, fixtures, cache, surroundings);
    this.country = new CountryView(resources, game, art, surroundings, this.geometry.bounds);
    const ambient = cache.getOrCreate(
      ['air', terrain.rooms.all, terrain.solids.map((solid) => ({ ...solid, material: '' })), fixtures],
      () => bakeAmbientVolume(terrain, this.geometry.bounds, fixtures),
    );
    this.lighting = new Lighting(shadows, game, materials.lighting, this.geometry, ambient);
    this.moonbeams = new Moonbeams(terrain.rooms, materials.lighting, noise);
    this.weather = new Weather(resources, terrain.rooms, ambient.cells);
    this.gas = new GasVolume(game, materials.lighting);
    this.water = new WaterSurfaces(game, art, materials, noise);
    this.entities = new EntityViews(game, models, materials);
    this.batcher = new InstanceBatcher(materials);
    this.particles = new Particles(game, art, materials.lighting, noise);
    this.char = new TerrainChar(game, materials.lighting.burns, materials.flammableLayers);
    materials.setFinish(this.geometry.group, { char: TERRAIN_CHAR });
    this.icons = new FloatingIcons(game);
    this.sky = createSky(materials.lighting, noise);
    this.cameraRig = new CameraRig(game);
    this.jolt = new CameraJolt(game, art);
    camera.add(this.entities.hands);
    this.group.add(
      this.geometry.group,
      this.entities.group,
      this.batcher.group,
      this.sky,
      this.moonbeams.group,
      this.water.group,
      this.country.group,
      this.particles.mesh,
      this.particles.flames.mesh,
      this.weather.rain,
      this.icons.group,
    );
  }

  get counts(): LightingCounts & { readonly particles: number } {
    return { ...this.lighting.counts, particles: this.particles.count };
  }

  afterTick(): void {
    this.transition = tickTransitionOf(this.tick, this.game.tick);
    this.tick = this.game.tick;
    this.cameraRig.afterTick();
    this.jolt.afterTick();
    this.entities.afterTick();
    this.lighting.afterTick();
    this.particles.afterTick();
    this.water.afterTick(this.transition);
  }

  /** Marks all shadow maps as out of date, as they are after a lost WebGL context. */
  invalidateShadows(): void {
    this.lighting.invalidateShadows();
    this.shadowsMissing = true;
  }

  /**
   * Prepares a frame: places the camera and the entities, culls, and redraws the shadow maps.
   * @param drawAll Culls nothing and defers no shadow to a later frame. It is used to compile shaders and upload
   * geometry.
   */
  prepareFrame({ seconds, yaw, pitch, eye, ...frame }: ViewFrame, drawAll: boolean): void {
    const { camera, materials, prediction, settings } = this.resources;
    const { time, lightOnly } = materials.lighting;
    const { terrain, bodies } = this.game.space;
    // Interpolate only after a forward tick; a rewind or a jump snaps.
    const blend = this.transition === 'played' ? frame.blend : 1;
    const snaps = this.transition === 'jumped' || seconds === 0;
    time.value += this.transition === 'rewound' ? -seconds : seconds;

    this.cameraRig.steady = settings.lessMotion;
    camera.position.copy(eye ?? this.cameraRig.at(blend));
    const { nod, roll } = eye ? UNTILTED : this.cameraRig.tiltAt(blend);
    const turn = eye ? 0 : this.cameraRig.turnAt(blend);
    const jolt = eye || settings.lessMotion ? UNTILTED : this.jolt.tiltAt(camera.position, blend);
    camera.rotation.set(
      MathUtils.degToRad(pitch + nod + jolt.nod),
      MathUtils.degToRad(yaw + turn),
      MathUtils.degToRad(roll + jolt.roll),
    );
    this.entities.update(blend, seconds);
    this.entities.hands.visible = !eye && !lightOnly.value;
    camera.parent?.updateMatrixWorld();

    const visibility = drawAll
      ? undefined
      : new PortalVisibility(terrain.rooms, camera, (portal) => isCoveredByDoor(bodies, portal, camera.position));
    const visible = visibility?.rooms ?? new Set(terrain.rooms.all);
    const sky = drawAll || [...visible].some((room) => room.sky);
    this.geometry.show(visible, sky, drawAll || settings.detail >= MIN_TOWN_DETAIL);
    this.batcher.update(cullEntities(this.entities.group, visibility, frustumOf(camera)));
    this.sky.visible = sky && !lightOnly.value;
    this.particles.update(blend, seconds, camera.position, visible);
    this.char.update(snaps);
    this.lighting.placeMoon();
    this.lighting.placeShafts(camera, settings.detail);
    this.moonbeams.update(visible, drawAll, this.water);
    this.water.update({ blend, eye: camera.position, visible, visibility });
    this.country.update(camera.position, sky);
    this.icons.update(camera.position, visible, time.value, drawAll);
    prediction.update(this.game, camera, visibility, drawAll);
    for (const part of [this.icons.group, this.particles.mesh, this.moonbeams.group, this.water.group])
      part.visible = !lightOnly.value;
    this.particles.flames.mesh.visible = !lightOnly.value;
    if (settings.plain && !drawAll) this.moonbeams.group.visible = false;

    const left = MAX_DRAW_CALLS - RESERVED_CALLS - countDrawCalls(camera.parent ?? this.group, camera);
    const calls = drawAll || this.shadowsMissing ? Infinity : Math.max(MIN_SHADOW_CALLS, left) * settings.detail;
    this.lighting.update({
      blend,
      seconds: snaps ? Infinity : seconds,
      eye: camera.position,
      visible,
      casters: this.entities.casters(),
      calls,
    });
    if (this.shadowsMissing) this.weather.drawRainMap(this.rainOccluders());
    this.shadowsMissing = false;
    this.gas.update(camera.position, blend, seconds === 0);
    this.weather.update(visible, sky, this.gas, drawAll);
  }

  dispose(): void {
    const { entities, batcher, particles, moonbeams, weather, water, icons, lighting, sky } = this;
    for (const part of [entities, batcher, particles, moonbeams, weather, water, icons, lighting]) part.dispose();
    this.country.dispose();
    this.char.dispose();
    this.gas.dispose();
    disposeMesh(sky);
    this.group.removeFromParent();
  }

  /** The static objects, which shelter what is below them from the rain. */
  private rainOccluders(): Object3D[] {
    const { group, moonOccluder } = this.geometry;
    const fixed = this.entities.objectsOf((entity) => neverMoves(this.game.world, entity));
    return [...group.children, moonOccluder, ...this.water.rainOccluders(), ...fixed];
  }
}
