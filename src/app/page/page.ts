/** The root elements of index.html, from back to front. Each session has a layer in `prediction` and in `tools`. */
export interface Page {
  readonly picture: HTMLCanvasElement;
  readonly prediction: HTMLElement;
  readonly tools: HTMLElement;
  readonly interface: HTMLElement;
  readonly problems: HTMLElement;
  readonly editor: HTMLElement;
  readonly drop: HTMLElement;
  readonly notice: HTMLElement;
}

function findElement<E extends HTMLElement>(id: string, kind: new () => E): E {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}.`);
  return element;
}

export function findPage(): Page {
  return {
    picture: findElement('picture', HTMLCanvasElement),
    prediction: findElement('glass', HTMLElement),
    tools: findElement('tools', HTMLElement),
    interface: findElement('interface', HTMLElement),
    problems: findElement('faults', HTMLElement),
    editor: findElement('editor', HTMLElement),
    drop: findElement('drop', HTMLElement),
    notice: findElement('notice', HTMLElement),
  };
}

/** Puts a new, empty element in a root. A disposed session that still renders late then reaches only its old one. */
export function createLayer(root: HTMLElement): HTMLElement {
  const layer = document.createElement('div');
  root.replaceChildren(layer);
  return layer;
}

/** Lets the browser paint before long work. A hidden tab gets no frames, so there is also a timeout. */
export function nextPaint(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 200);
  });
}

export function hasWebGL2(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}
