/** The parts of index.html, from back to front. */
export interface Page {
  readonly picture: HTMLCanvasElement;
  readonly glass: HTMLElement;
  readonly tools: HTMLElement;
  readonly interface: HTMLElement;
}

function part<E extends HTMLElement>(id: string, kind: new () => E): E {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}.`);
  return element;
}

export function findPage(): Page {
  return {
    picture: part('picture', HTMLCanvasElement),
    glass: part('glass', HTMLElement),
    tools: part('tools', HTMLElement),
    interface: part('interface', HTMLElement),
  };
}

export function hasWebGL2(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}
