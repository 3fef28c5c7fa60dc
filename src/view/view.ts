import { Scene, type PerspectiveCamera } from 'three';
import type { Art } from '../content/art/art.ts';
import type { ReadonlyGame } from '../game/core/readonly-game.ts';
import { Importer } from './imports/importer.ts';
import { LevelScene, type Frame } from './level/level-scene.ts';
import type { LightingCounts } from './lighting/lighting.ts';
import type { PredictionView } from './prediction/prediction-view.ts';
import { EXPOSURE } from './renderer/exposure.ts';
import { drawingBufferSize, type Size } from './renderer/pixel-budget.ts';
import { RenderResources } from './renderer/render-resources.ts';
import { selectFirstProvokingVertex } from './renderer/renderer.ts';
import type { Viewing } from './renderer/viewing.ts';
import { WarmUp } from './renderer/warm-up.ts';

export type { Frame };

/** Draw calls, which include those of shadows, and triangles are of the last frame. */
interface ViewCounts extends Partial<LightingCounts> {
  readonly drawCalls: number;
  readonly triangles: number;
  readonly particles?: number;
  /** What the GPU holds. */
  readonly programs: number;
  readonly geometries: number;
  readonly textures: number;
}

/** Told of each stage of `prepare`, which waits for the answer. */
export type Progress = (stage: 'building' | 'compiling' | 'lighting') => Promise<void>;

/** Draws a game. It only reads it. */
export class View {
  readonly camera: PerspectiveCamera;
  readonly scene = new Scene();
  /** Draws the light that falls on each surface, as the game counts it: 255 in a channel is a light of 1. */
  lightOnly = false;
  /** More ambient light than the game counts, to edit by. */
  workLight = 0;
  /** Counts the calls of `draw`. */
  framesDrawn = 0;
  readonly ghosts: PredictionView;
  private readonly studio: RenderResources;
  /** In CSS pixels. */
  private size: Size = { width: 1, height: 1 };
  private readonly importer = new Importer();
  private wanted: { readonly game: ReadonlyGame; readonly art: Art } | undefined;
  private diorama: LevelScene | undefined;

  /** It draws nothing until `prepare` or `show` is done. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    game: ReadonlyGame,
    art: Art,
  ) {
    this.wanted = { game, art };
    this.studio = new RenderResources(canvas, art);
    this.camera = this.studio.camera;
    this.ghosts = this.studio.ghosts;
    this.scene.add(this.camera, this.ghosts.group, this.studio.depthFirst.group);
    // Shadows need the matrices before the picture does, so the diorama updates them.
    this.scene.matrixWorldAutoUpdate = false;
    canvas.addEventListener('webglcontextrestored', this.restore);
    this.resize();
  }

  get counts(): ViewCounts {
    const { render, programs, memory } = this.studio.renderer.info;
    const drawn = { drawCalls: render.calls, triangles: render.triangles };
    return { ...this.diorama?.counts, ...drawn, ...memory, programs: programs?.length ?? 0 };
  }

  /** Builds the level, compiles every shader and draws every shadow, so that play never waits for them. */
  async prepare(progress?: Progress): Promise<void> {
    const { wanted, studio, scene, camera } = this;
    if (!wanted) return;
    const { renderer, materials, blueprints, ghosts } = studio;
    await progress?.('building');
    const stock = await this.importer.stockOf(wanted.art);
    if (wanted !== this.wanted) return;
    const before = this.diorama;
    materials.restock(stock);
    blueprints.restock(stock);
    ghosts.clear();
    // The GPU gets on with its part while the level is built.
    studio.bake();
    const warmUp = before ? undefined : this.warmUp();
    if (warmUp) renderer.compile(scene, camera);
    renderer.getContext().flush();
    this.diorama = new LevelScene(studio, wanted.game, wanted.art);
    studio.keep.sweep();
    scene.add(this.diorama.group);
    if (!warmUp) {
      // three keeps a shader while any material has it, so the new ones take theirs up before the old let go.
      renderer.compile(this.diorama.group, camera, scene);
      before?.dispose();
      return;
    }
    await progress?.('compiling');
    if (renderer.extensions.has('KHR_parallel_shader_compile')) await renderer.compileAsync(scene, camera);
    await progress?.('lighting');
    this.rehearse(warmUp);
  }

  /**
   * Takes on another level. It keeps the shaders, and the rooms, materials and models that are the same.
   * Until it is done, the last level is drawn. Of calls that overlap, the last wins.
   */
  show(game: ReadonlyGame, art: Art, progress?: Progress): Promise<void> {
    this.wanted = { game, art };
    return this.prepare(progress);
  }

  /** Call it too after each step of a rewind. */
  afterTick(): void {
    this.diorama?.afterTick();
  }

  draw(frame: Frame): void {
    this.framesDrawn++;
    this.render(frame, false);
  }

  adjust(viewing: Viewing): void {
    const { studio, camera } = this;
    const { renderer, materials } = studio;
    studio.viewing = viewing;
    renderer.toneMappingExposure = EXPOSURE * viewing.brightness;
    materials.lighting.flicker.value = viewing.lessFlicker ? 0 : 1;
    camera.fov = viewing.fieldOfView;
    camera.updateProjectionMatrix();
  }

  /** Fits the picture to the size that the page gives the canvas. */
  resize(): void {
    const width = this.canvas.clientWidth || this.canvas.width;
    const height = this.canvas.clientHeight || this.canvas.height;
    this.size = { width, height };
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  dispose(): void {
    this.canvas.removeEventListener('webglcontextrestored', this.restore);
    this.diorama?.dispose();
    this.studio.dispose();
    this.diorama = this.wanted = undefined;
  }

  /** A context comes back with no textures drawn and no shaders. */
  private readonly restore = (): void => {
    selectFirstProvokingVertex(this.studio.renderer);
    this.studio.materials.textures.spoil();
    this.studio.bake();
    this.diorama?.spoil();
    this.rehearse(this.warmUp());
  };

  private warmUp(): WarmUp {
    const { materials, ghosts, shadows } = this.studio;
    const warmUp = new WarmUp(materials, ghosts.material);
    this.scene.add(warmUp.group);
    shadows.warmUp(warmUp.casters);
    return warmUp;
  }

  /** Draws everything once, so that it is compiled and on the GPU. One pixel of the picture does for that. */
  private rehearse(warmUp: WarmUp): void {
    const { renderer, multisampler } = this.studio;
    renderer.setScissor(0, 0, 1, 1);
    renderer.setScissorTest(true);
    multisampler.warmUp();
    this.render({ blend: 1, seconds: 0, yaw: 0, pitch: 0 }, true);
    renderer.setScissorTest(false);
    warmUp.dispose();
  }

  /** Resizing empties the canvas, so it is done only just before a frame is drawn. */
  private fitDrawingBuffer(): void {
    const { renderer, viewing } = this.studio;
    const { maxTextureSize } = renderer.capabilities;
    const { width, height } = drawingBufferSize(this.size, devicePixelRatio, viewing.sharpness, maxTextureSize);
    if (width !== this.canvas.width || height !== this.canvas.height) renderer.setSize(width, height, false);
  }

  private render(frame: Frame, whole: boolean): void {
    const { camera, diorama } = this;
    const { renderer, materials, depthFirst, multisampler, viewing } = this.studio;
    if (!diorama) return;
    this.fitDrawingBuffer();
    this.studio.bake();
    materials.lighting.lightOnly.value = this.lightOnly;
    materials.lighting.workLight.value = this.workLight;
    renderer.info.reset();
    diorama.arrange(frame, whole);
    depthFirst.select(
      camera,
      diorama.architecture.chunks.map(({ mesh }) => mesh),
    );
    multisampler.draw(viewing.antialiasing, () => {
      renderer.clear();
      renderer.render(this.scene, camera);
    });
    depthFirst.clear();
  }
}
