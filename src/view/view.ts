import { Scene, type PerspectiveCamera } from 'three';
import type { Art } from '../content/art/art.ts';
import type { ReadonlyGame } from '../game/core/readonly-game.ts';
import { Importer } from './imports/importer.ts';
import { LevelScene, type ViewFrame } from './level/level-scene.ts';
import type { LightingCounts } from './lighting/lighting.ts';
import type { PredictionView } from './prediction/prediction-view.ts';
import { EXPOSURE } from './renderer/exposure.ts';
import { drawingBufferSize, type Size } from './renderer/pixel-budget.ts';
import { RenderResources } from './renderer/render-resources.ts';
import { selectFirstProvokingVertex } from './renderer/renderer.ts';
import type { ViewSettings } from './renderer/view-settings.ts';
import { WarmUp } from './renderer/warm-up.ts';

export type { ViewFrame };

/** Rendering statistics. Draw calls, which include those of shadows, and triangles are counted over the last frame. */
interface ViewCounts extends Partial<LightingCounts> {
  readonly drawCalls: number;
  readonly triangles: number;
  readonly particles?: number;
  /** The numbers of shader programs, geometries and textures on the GPU. */
  readonly programs: number;
  readonly geometries: number;
  readonly textures: number;
}

/** A callback for each stage of `prepare`, which waits for the returned promise. */
export type PrepareProgress = (stage: 'building' | 'compiling' | 'lighting') => Promise<void>;

/** The renderer's entry point. It draws a game into a canvas, and never changes the game. */
export class View {
  readonly camera: PerspectiveCamera;
  readonly scene = new Scene();
  /**
   * Debug mode that draws the light on each surface, as the simulation counts it. A channel value of 255 is a light of
   * 1.
   */
  lightOnly = false;
  /** Extra ambient light for the editor, which the simulation does not count. */
  workLight = 0;
  /** Counts the calls of `draw`. */
  framesDrawn = 0;
  readonly prediction: PredictionView;
  private readonly resources: RenderResources;
  /** The size of the canvas in CSS pixels. */
  private size: Size = { width: 1, height: 1 };
  private readonly importer = new Importer();
  private wanted: { readonly game: ReadonlyGame; readonly art: Art } | undefined;
  private levelScene: LevelScene | undefined;

  /** The view draws nothing until `prepare` or `show` has finished. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    game: ReadonlyGame,
    art: Art,
  ) {
    this.wanted = { game, art };
    this.resources = new RenderResources(canvas, art);
    this.camera = this.resources.camera;
    this.prediction = this.resources.prediction;
    this.scene.add(this.camera, this.prediction.group, this.resources.depthPrepass.group);
    // Shadows need the world matrices before the main pass does, so `LevelScene` updates them.
    this.scene.matrixWorldAutoUpdate = false;
    canvas.addEventListener('webglcontextrestored', this.restore);
    this.resize();
  }

  get counts(): ViewCounts {
    const { render, programs, memory } = this.resources.renderer.info;
    const drawn = { drawCalls: render.calls, triangles: render.triangles };
    return { ...this.levelScene?.counts, ...drawn, ...memory, programs: programs?.length ?? 0 };
  }

  /** Builds the level, compiles every shader and draws every shadow, so that play never waits for them. */
  async prepare(progress?: PrepareProgress): Promise<void> {
    const { wanted, resources, scene, camera } = this;
    if (!wanted) return;
    const { renderer, materials, models, prediction } = resources;
    await progress?.('building');
    const decoded = await this.importer.decodeArt(wanted.art);
    if (wanted !== this.wanted) return;
    const before = this.levelScene;
    materials.setArt(decoded);
    models.setArt(decoded);
    prediction.clear();
    // The GPU bakes the textures while the CPU builds the level.
    resources.bake();
    const warmUp = before ? undefined : this.warmUp();
    if (warmUp) renderer.compile(scene, camera);
    renderer.getContext().flush();
    this.levelScene = new LevelScene(resources, wanted.game, wanted.art);
    resources.cache.sweep();
    scene.add(this.levelScene.group);
    if (!warmUp) {
      // three keeps a program only while a material uses it, so compile the new materials before disposing of the old.
      renderer.compile(this.levelScene.group, camera, scene);
      before?.dispose();
      return;
    }
    await progress?.('compiling');
    if (renderer.extensions.has('KHR_parallel_shader_compile')) await renderer.compileAsync(scene, camera);
    await progress?.('lighting');
    this.drawWarmUpFrame(warmUp);
  }

  /**
   * Switches to another level. It keeps the shaders, and the rooms, materials and models that are unchanged. The old
   * level is drawn until it finishes. If calls overlap, the last one wins.
   */
  show(game: ReadonlyGame, art: Art, progress?: PrepareProgress): Promise<void> {
    this.wanted = { game, art };
    return this.prepare(progress);
  }

  /** Call this after each tick, and after each step of a rewind. */
  afterTick(): void {
    this.levelScene?.afterTick();
  }

  draw(frame: ViewFrame): void {
    this.framesDrawn++;
    this.render(frame, false);
  }

  applySettings(settings: ViewSettings): void {
    const { resources, camera } = this;
    const { renderer, materials } = resources;
    resources.settings = settings;
    renderer.toneMappingExposure = EXPOSURE * settings.brightness;
    materials.lighting.flicker.value = settings.lessFlicker ? 0 : 1;
    camera.fov = settings.fieldOfView;
    camera.updateProjectionMatrix();
  }

  /** Reads the size that the page gives the canvas, and fits the camera to it. */
  resize(): void {
    const width = this.canvas.clientWidth || this.canvas.width;
    const height = this.canvas.clientHeight || this.canvas.height;
    this.size = { width, height };
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  dispose(): void {
    this.canvas.removeEventListener('webglcontextrestored', this.restore);
    this.levelScene?.dispose();
    this.resources.dispose();
    this.levelScene = this.wanted = undefined;
  }

  /** A restored WebGL context has lost its baked textures and its shaders. */
  private readonly restore = (): void => {
    selectFirstProvokingVertex(this.resources.renderer);
    this.resources.materials.textures.invalidate();
    this.resources.bake();
    this.levelScene?.invalidateShadows();
    this.drawWarmUpFrame(this.warmUp());
  };

  private warmUp(): WarmUp {
    const { materials, prediction, shadows } = this.resources;
    const warmUp = new WarmUp(materials, prediction.material);
    this.scene.add(warmUp.group);
    shadows.warmUp(warmUp.casters);
    return warmUp;
  }

  /**
   * Draws everything once, so that it is compiled and uploaded to the GPU. A scissor of one pixel is enough for that.
   */
  private drawWarmUpFrame(warmUp: WarmUp): void {
    const { renderer, multisampler } = this.resources;
    renderer.setScissor(0, 0, 1, 1);
    renderer.setScissorTest(true);
    multisampler.warmUp();
    this.render({ blend: 1, seconds: 0, yaw: 0, pitch: 0 }, true);
    renderer.setScissorTest(false);
    warmUp.dispose();
  }

  /** Resizing empties the canvas, so it is done only just before a frame is drawn. */
  private fitDrawingBuffer(): void {
    const { renderer, settings } = this.resources;
    const { maxTextureSize } = renderer.capabilities;
    const { width, height } = drawingBufferSize(this.size, devicePixelRatio, settings.sharpness, maxTextureSize);
    if (width !== this.canvas.width || height !== this.canvas.height) renderer.setSize(width, height, false);
  }

  private render(frame: ViewFrame, drawAll: boolean): void {
    const { camera, levelScene } = this;
    const { renderer, materials, depthPrepass, multisampler, settings } = this.resources;
    if (!levelScene) return;
    this.fitDrawingBuffer();
    this.resources.bake();
    materials.lighting.lightOnly.value = this.lightOnly;
    materials.lighting.workLight.value = this.workLight;
    renderer.info.reset();
    levelScene.prepareFrame(frame, drawAll);
    depthPrepass.select(
      camera,
      levelScene.geometry.chunks.map(({ mesh }) => mesh),
    );
    multisampler.draw(settings.antialiasing, () => {
      renderer.clear();
      renderer.render(this.scene, camera);
    });
    depthPrepass.clear();
  }
}
