import { Group, MathUtils, type Object3D } from 'three';
import type { Art } from '../../content/art/art.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Vec } from '../../space/math/vector.ts';
import { tickTransitionOf, type TickTransition } from '../animation/tick-transition.ts';
import { cullThings } from '../culling/cull-things.ts';
import { MAX_SCREENS } from '../culling/depth-prepass.ts';
import { callsFor, frustumOf } from '../culling/frustum.ts';
import { InstanceBatcher } from '../culling/instance-batcher.ts';
import { PortalVisibility } from '../culling/portal-visibility.ts';
import { isShut } from '../culling/shut-portals.ts';
import { Icons } from '../effects/icons.ts';
import { Particles } from '../effects/particles/particles.ts';
import { createSky } from '../effects/sky.ts';
import { Pools } from '../effects/water/pools.ts';
import { Weather } from '../effects/weather/weather.ts';
import { EntityViews } from '../entities/entity-views.ts';
import { bakeAir } from '../lighting/air.ts';
import { Lighting, type LightingCounts } from '../lighting/lighting.ts';
import { Moonbeams } from '../lighting/moonbeams.ts';
import { CameraRig, UNTILTED } from '../renderer/camera-rig.ts';
import { disposeMesh } from '../renderer/quads.ts';
import type { RenderResources } from '../renderer/render-resources.ts';
import { Architecture } from './architecture.ts';
import { fixturesOf, staysPut } from './fixtures.ts';

export interface Frame {
  /** From 0 to 1, between the last two ticks. */
  readonly blend: number;
  /** Since the last frame; 0 while paused. */
  readonly seconds: number;
  /** Degrees. */
  readonly yaw: number;
  readonly pitch: number;
  /** Instead of the player's eyes. His hands are then hidden. */
  readonly eye?: Vec;
}

/** In one frame. Shadows get what the picture leaves of them. */
export const MAX_DRAW_CALLS = 200;
/** Those of the depth pass, the fog, the rain and antialiasing, which are decided after the shadows. */
const LATER_CALLS = MAX_SCREENS + 4;
/** However full the picture is, shadows must keep up. */
const MIN_SHADOW_CALLS = 50;

/** Under this detail, the town round the level is left out. */
const MIN_TOWN_DETAIL = 0.2;

/** All that is in the picture of one level. */
export class LevelScene {
  readonly group = new Group();
  readonly architecture: Architecture;
  private readonly lighting: Lighting;
  private readonly moonbeams: Moonbeams;
  private readonly weather: Weather;
  private readonly pools: Pools;
  private readonly things: EntityViews;
  private readonly herds: InstanceBatcher;
  private readonly particles: Particles;
  private readonly icons: Icons;
  private readonly sky: ReturnType<typeof createSky>;
  private readonly eyes: CameraRig;
  private tick: number;
  private passage: TickTransition = 'leapt';
  /** No shadow of it has been drawn. */
  private unshaded = true;

  constructor(
    private readonly studio: RenderResources,
    private readonly game: ReadonlyGame,
    art: Art,
  ) {
    const { materials, noise, shadows, blueprints, camera, keep } = studio;
    const { terrain } = game.space;
    const fixtures = fixturesOf(game);
    this.tick = game.tick;
    this.architecture = new Architecture(terrain, art, materials, fixtures, keep);
    const air = keep.take(['air', terrain.rooms.all, terrain.pieces.map(({ hull }) => hull.vertices), fixtures], () =>
      bakeAir(terrain, this.architecture.bounds, fixtures),
    );
    this.lighting = new Lighting(shadows, game, materials.lighting, this.architecture, air);
    this.moonbeams = new Moonbeams(terrain.rooms, materials.lighting, noise);
    this.weather = new Weather(studio, terrain.rooms, air.cells);
    this.pools = new Pools(game, art, materials.lighting, noise);
    this.things = new EntityViews(game, blueprints, materials);
    this.herds = new InstanceBatcher(materials);
    this.particles = new Particles(game, art, materials.lighting, noise);
    this.icons = new Icons(game);
    this.sky = createSky(materials.lighting, noise);
    this.eyes = new CameraRig(game);
    camera.add(this.things.hands);
    this.group.add(
      this.architecture.group,
      this.things.group,
      this.herds.group,
      this.sky,
      this.moonbeams.group,
      this.pools.group,
      this.particles.mesh,
      this.weather.rain,
      this.icons.group,
    );
  }

  get counts(): LightingCounts & { readonly particles: number } {
    return { ...this.lighting.counts, particles: this.particles.count };
  }

  afterTick(): void {
    this.passage = tickTransitionOf(this.tick, this.game.tick);
    this.tick = this.game.tick;
    this.eyes.afterTick();
    this.things.afterTick();
    this.lighting.afterTick();
    this.particles.afterTick();
  }

  /** After a lost context, the shadows are gone. */
  spoil(): void {
    this.lighting.spoil();
    this.unshaded = true;
  }

  /**
   * Places the camera and all that it sees, and draws the shadows.
   * @param whole Leaves nothing out, and nothing for a later frame.
   */
  arrange({ seconds, yaw, pitch, eye, ...frame }: Frame, whole: boolean): void {
    const { camera, materials, ghosts, viewing } = this.studio;
    const { time, lightOnly } = materials.lighting;
    const { terrain, bodies } = this.game.space;
    // Only a tick that was played has a way to it to be drawn along.
    const blend = this.passage === 'played' ? frame.blend : 1;
    time.value += this.passage === 'rewound' ? -seconds : seconds;

    this.eyes.steady = viewing.lessMotion;
    camera.position.copy(eye ?? this.eyes.at(blend));
    const { nod, roll } = eye ? UNTILTED : this.eyes.tiltAt(blend);
    camera.rotation.set(MathUtils.degToRad(pitch + nod), MathUtils.degToRad(yaw), MathUtils.degToRad(roll));
    this.things.update(blend, seconds);
    this.things.hands.visible = !eye && !lightOnly.value;
    camera.parent?.updateMatrixWorld();

    const sight = whole
      ? undefined
      : new PortalVisibility(terrain.rooms, camera, (portal) => isShut(bodies, portal, camera.position));
    const visible = sight?.rooms ?? new Set(terrain.rooms.all);
    const sky = whole || [...visible].some((room) => room.sky);
    this.architecture.show(visible, sky, whole || viewing.detail >= MIN_TOWN_DETAIL);
    this.herds.gather(cullThings(this.things.group, sight, frustumOf(camera)));
    this.sky.visible = sky && !lightOnly.value;
    this.particles.update(blend, seconds, camera.position, visible);
    this.lighting.placeMoon();
    this.moonbeams.update(visible, whole, this.pools);
    this.pools.update(camera.position, sight, whole);
    this.icons.update(camera.position, visible, time.value, whole);
    ghosts.update(this.game, camera, sight, whole);
    for (const part of [this.icons.group, this.particles.mesh, this.moonbeams.group, this.pools.group])
      part.visible = !lightOnly.value;
    if (viewing.plain && !whole) this.moonbeams.group.visible = false;

    const left = MAX_DRAW_CALLS - LATER_CALLS - callsFor(camera.parent ?? this.group, camera);
    const calls = whole || this.unshaded ? Infinity : Math.max(MIN_SHADOW_CALLS, left) * viewing.detail;
    this.lighting.update({ blend, eye: camera.position, visible, casters: this.things.casters(), calls });
    if (this.unshaded) this.weather.shelter(this.roofs());
    this.unshaded = false;
    this.weather.update(visible, sky, whole);
  }

  dispose(): void {
    const { things, herds, particles, moonbeams, weather, pools, icons, lighting, sky } = this;
    for (const part of [things, herds, particles, moonbeams, weather, pools, icons, lighting]) part.dispose();
    disposeMesh(sky);
    this.group.removeFromParent();
  }

  /** All that stays where it is, and so may keep off the rain. */
  private roofs(): Object3D[] {
    const { group, moonShield } = this.architecture;
    const fixed = this.things.objectsOf((entity) => staysPut(this.game.world, entity));
    return [...group.children, moonShield, ...this.pools.surfaces, ...fixed];
  }
}
