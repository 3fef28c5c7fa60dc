import { vi } from 'vitest';

const PARAMETERS = {
  VERSION: 'WebGL 2.0',
  MAX_TEXTURE_SIZE: 8192,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
  MAX_SAMPLES: 4,
  MAX_TEXTURE_MAX_ANISOTROPY_EXT: 16,
  SCISSOR_BOX: [0, 0, 1, 1],
  VIEWPORT: [0, 0, 1, 1],
};

export interface Shader {
  readonly stage: 'vertex' | 'fragment';
  source: string;
}

/**
 * A canvas whose WebGL2 context draws nothing, and records the shaders and calls that three sends it.
 * Each GL constant is its own name. It stubs globals, which the test must restore with `vi.unstubAllGlobals`.
 * @param compileLog Gives the driver's complaint about a shader, or '' if it compiles.
 */
export function fakeCanvas(compileLog: (shader: Shader) => string = () => '') {
  const shaders: Shader[] = [];
  const calls: [name: string, ...args: unknown[]][] = [];
  const state = { lost: false };
  const answers = {
    getParameter: (name) => PARAMETERS[name] ?? 16,
    getContextAttributes: () => ({}),
    getShaderPrecisionFormat: () => ({ precision: 23 }),
    getExtension: (name) => (/provoking|anisotropic|color_buffer/.test(name) ? gl : null),
    isContextLost: () => state.lost,
    createShader: (type) => ({ stage: type === 'VERTEX_SHADER' ? 'vertex' : 'fragment' }),
    shaderSource: (shader, source) => shaders.push(Object.assign(shader, { source })),
    getShaderSource: ({ source }) => source,
    getShaderInfoLog: compileLog,
    createProgram: () => [],
    attachShader: (program, shader) => program.push(shader),
    getProgramInfoLog: () => '',
    getProgramParameter: (program, name) => (name === 'LINK_STATUS' ? !program.some(compileLog) : 0),
  };
  const gl = new Proxy(answers, {
    get: (known, name: string) =>
      known[name] ?? (/^[A-Z]/.test(name) ? name : (...args: unknown[]) => (calls.push([name, ...args]), {})),
  });
  const size = { width: 300, height: 150, clientWidth: 1280, clientHeight: 720 };
  const canvas = Object.assign(new EventTarget(), size, { getContext: () => gl });
  vi.stubGlobal('devicePixelRatio', 1);
  vi.stubGlobal('document', { createElement: () => ({ getContext: () => null }) });
  const callsOf = (wanted: string) => calls.filter(([name]) => name === wanted).map(([, ...args]) => args);
  return { canvas, shaders, state, calls, callsOf };
}
