import { ACESFilmicToneMapping, WebGLRenderer } from 'three';
import { EXPOSURE } from './exposure.ts';

/** More pixels than this to a CSS pixel cost much, and show little. */
const FINEST_PIXELS = 1.5;

interface Graphics {
  readonly renderer: WebGLRenderer;
  readonly anisotropy: number;
}

/** `fast` does without antialiasing, anisotropic filtering and a dense screen's extra pixels. */
export type Quality = 'fine' | 'fast';

export function createGraphics(
  canvas: HTMLCanvasElement,
  quality: Quality = rendersInSoftware() ? 'fast' : 'fine',
): Graphics {
  const fast = quality === 'fast';
  const renderer = new WebGLRenderer({
    canvas,
    antialias: !fast,
    preserveDrawingBuffer: true,
    powerPreference: 'high-performance',
  });
  renderer.setPixelRatio(fast ? 1 : Math.min(devicePixelRatio, FINEST_PIXELS));
  renderer.toneMapping = ACESFilmicToneMapping;
  renderer.toneMappingExposure = EXPOSURE;
  // A frame is many renders: shadows, and then the picture.
  renderer.autoClear = false;
  renderer.info.autoReset = false;
  return { renderer, anisotropy: fast ? 1 : 8 };
}

/** Antialiasing can be chosen only as a context is made, so another one is asked first. */
export function rendersInSoftware(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  const details = context?.getExtension('WEBGL_debug_renderer_info');
  const name = String(context?.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return /llvmpipe|softpipe|swiftshader|software|basic render/i.test(name);
}
