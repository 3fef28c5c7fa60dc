/** The graphics driver refused a shader. The message holds the driver's logs. */
export class ShaderError extends Error {
  override name = 'ShaderError';
}

/** Raises an `error` event on the page. three would only write to the console, and leave the material undrawn. */
export function reportShaderError(
  gl: WebGLRenderingContext,
  program: WebGLProgram,
  vertex: WebGLShader,
  fragment: WebGLShader,
): void {
  // Every link fails in a lost context, and is repeated when the context is restored.
  if (gl.isContextLost()) return;
  const name = /#define SHADER_NAME (.+)/.exec(gl.getShaderSource(vertex) ?? '')?.[1] ?? 'unnamed';
  const logs = Object.entries({
    Program: gl.getProgramInfoLog(program),
    'Vertex shader': gl.getShaderInfoLog(vertex),
    'Fragment shader': gl.getShaderInfoLog(fragment),
  }).flatMap(([part, log]) => (log?.trim() ? `${part}: ${log.trim()}` : []));
  reportError(new ShaderError([`The shader "${name}" did not compile.`, ...logs].join('\n')));
}
