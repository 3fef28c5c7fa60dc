import { MathUtils, PerspectiveCamera, Scene, type WebGLRenderer } from 'three';
import type { Art } from '../content/art/art.ts';
import type { Observed } from '../game/observed.ts';
import type { Vec } from '../space/vector.ts';
import { Architecture } from './architecture/architecture.ts';
import { cullThings } from './culling/cull-things.ts';
import { DepthFirst } from './culling/depth-first.ts';
import { isShut } from './culling/shut-portals.ts';
import { Sight } from './culling/sight.ts';
import { Eyes, LEVEL } from './eyes.ts';
import { fixturesOf } from './fixtures.ts';
import { Ghosts } from './glass/ghosts.ts';
import { Icons } from './icons.ts';
import { Lighting, type LightingCounts } from './lighting/lighting.ts';
import { Moonbeams } from './lighting/moonbeams.ts';
import { MaterialLibrary } from './materials/library.ts';
import { noiseTexture } from './materials/noise.ts';
import { Particles } from './particles/particles.ts';
import { passageOf, type Passage } from './passage.ts';
import { createGraphics, type Graphics, type Quality } from './renderer.ts';
import { createSky } from './sky.ts';
import { Things } from './things/things.ts';
import { WarmUp } from './warm-up.ts';
import { Pools } from './water/pools.ts';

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

/** Of the last frame. Draw calls include those of shadows. */
export interface ViewCounts extends LightingCounts {
  readonly drawCalls: number;
  readonly triangles: number;
  readonly programs: number;
  readonly particles: number;
}

/** Degrees, from the bottom of the screen to the top. */
const FIELD_OF_VIEW = 68;

/** Draws a game. It only reads it. */
export class View {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.03, 500);
  readonly scene = new Scene();
  /** Draws the light that falls on each surface, as the game counts it: 255 in a channel is a light of 1. */
  lightOnly = false;
  readonly ghosts: Ghosts;
  private readonly graphics: Graphics;
  private readonly renderer: WebGLRenderer;
  private readonly noise = noiseTexture();
  private readonly materials: MaterialLibrary;
  private readonly architecture: Architecture;
  private readonly depthFirst: DepthFirst;
  private readonly lighting: Lighting;
  private readonly moonbeams: Moonbeams;
  private readonly pools: Pools;
  private readonly things: Things;
  private readonly particles: Particles;
  private readonly icons: Icons;
  private readonly sky: ReturnType<typeof createSky>;
  private readonly eyes: Eyes;
  private baked = false;
  private tick = 0;
  private passage: Passage = 'leapt';

  /** @param quality By default, `fast` on a software renderer and `fine` on a GPU. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly game: Observed,
    art: Art,
    quality?: Quality,
  ) {
    this.graphics = createGraphics(canvas, quality);
    this.renderer = this.graphics.renderer;
    this.materials = new MaterialLibrary(art);
    const fixtures = fixturesOf(game);
    this.architecture = new Architecture(game.space.terrain, art, this.materials, fixtures);
    this.depthFirst = new DepthFirst(this.architecture.group);
    this.lighting = new Lighting(this.renderer, game, this.materials.lighting, this.architecture, fixtures);
    this.moonbeams = new Moonbeams(game.space.terrain.rooms, this.materials.lighting, this.noise);
    this.pools = new Pools(game, art, this.materials.lighting, this.noise);
    this.things = new Things(game, art, this.materials);
    this.particles = new Particles(game, art, this.materials.lighting, this.noise);
    this.icons = new Icons(game);
    this.ghosts = new Ghosts(game, this.things.blueprints, this.noise);
    this.sky = createSky(this.materials.lighting, this.noise);
    this.eyes = new Eyes(game);
    this.camera.rotation.order = 'YXZ';
    this.camera.add(this.things.hands);
    this.scene.add(
      this.camera,
      this.architecture.group,
      this.things.group,
      this.sky,
      this.moonbeams.group,
      this.pools.group,
      this.particles.mesh,
      this.icons.group,
      this.ghosts.group,
    );
    // Shadows need the matrices before the picture does, so `render` updates them.
    this.scene.matrixWorldAutoUpdate = false;
    canvas.addEventListener('webglcontextrestored', this.restore);
    this.resize();
  }

  get counts(): ViewCounts {
    const { render, programs } = this.renderer.info;
    const drawn = { drawCalls: render.calls, triangles: render.triangles, programs: programs?.length ?? 0 };
    return { ...this.lighting.counts, ...drawn, particles: this.particles.count };
  }

  /** Compiles every shader, generates the materials and draws every shadow, so that play never waits for them. */
  async prepare(): Promise<void> {
    const warmUp = new WarmUp(this.materials.surface);
    const ghostly = new WarmUp(this.ghosts.material);
    this.scene.add(warmUp.group, ghostly.group);
    if (this.renderer.extensions.has('KHR_parallel_shader_compile'))
      await this.renderer.compileAsync(this.scene, this.camera);
    this.lighting.warmUp(warmUp.group);
    this.render({ blend: 1, seconds: 0, yaw: 0, pitch: 0 }, true);
    warmUp.dispose();
    ghostly.dispose();
  }

  /** Call it too after each step of a rewind. */
  afterTick(): void {
    this.passage = passageOf(this.tick, this.game.tick);
    this.tick = this.game.tick;
    this.eyes.afterTick();
    this.things.afterTick();
    this.lighting.afterTick();
    this.particles.afterTick();
  }

  draw(frame: Frame): void {
    // Only a tick that was played has a way to it to be drawn along.
    this.render(this.passage === 'played' ? frame : { ...frame, blend: 1 }, false);
  }

  /** Fits the picture to the size that the page gives the canvas. */
  resize(): void {
    const width = this.canvas.clientWidth || this.canvas.width;
    const height = this.canvas.clientHeight || this.canvas.height;
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  dispose(): void {
    this.canvas.removeEventListener('webglcontextrestored', this.restore);
    for (const part of [this.depthFirst, this.ghosts, this.things, this.particles, this.moonbeams, this.pools])
      part.dispose();
    this.icons.dispose();
    const { lighting, architecture, materials, sky, noise, renderer } = this;
    for (const part of [lighting, architecture, materials, sky.geometry, sky.material, noise, renderer]) part.dispose();
  }

  private readonly restore = (): void => {
    this.baked = false;
    this.lighting.spoil();
  };

  /** @param whole Leaves nothing out, and nothing for a later frame. */
  private render({ blend, seconds, yaw, pitch, eye }: Frame, whole: boolean): void {
    const { camera, renderer, materials } = this;
    const {
      terrain: { rooms },
      bodies,
    } = this.game.space;
    const unhurried = whole || !this.baked;
    if (!this.baked) materials.bake(renderer, this.noise, this.graphics.anisotropy);
    this.baked = true;
    renderer.info.reset();
    materials.lighting.time.value += this.passage === 'rewound' ? -seconds : seconds;
    materials.lighting.lightOnly.value = this.lightOnly;

    camera.position.copy(eye ?? this.eyes.at(blend));
    const { nod, roll } = eye ? LEVEL : this.eyes.tiltAt(blend);
    camera.rotation.set(MathUtils.degToRad(pitch + nod), MathUtils.degToRad(yaw), MathUtils.degToRad(roll));
    this.things.update(blend, seconds);
    this.things.hands.visible = !eye && !this.lightOnly;
    this.scene.updateMatrixWorld();

    const sight = unhurried ? undefined : new Sight(rooms, camera, (portal) => isShut(bodies, portal, camera.position));
    const visible = sight?.rooms ?? new Set(rooms.all);
    const sky = whole || [...visible].some((room) => room.sky);
    this.architecture.show(visible, sky);
    cullThings(this.things.group, sight);
    this.sky.visible = sky && !this.lightOnly;
    this.particles.update(blend, seconds, camera.position, visible);
    this.lighting.update({ blend, eye: camera.position, visible, casters: this.things.casters(), unhurried });
    this.moonbeams.update(visible, whole);
    this.pools.update(camera.position, sight, whole);
    this.icons.update(camera.position, visible, materials.lighting.time.value, whole);
    this.ghosts.update(camera, sight, whole);
    for (const part of [this.icons.group, this.particles.mesh, this.moonbeams.group, this.pools.group])
      part.visible = !this.lightOnly;
    renderer.clear();
    this.depthFirst.draw(renderer, camera);
    renderer.render(this.scene, camera);
  }
}
