/** The parts of index.html, from back to front. `glass` and `tools` belong to the running level. */
export interface Page {
  readonly picture: HTMLCanvasElement;
  glass: HTMLElement;
  tools: HTMLElement;
  readonly interface: HTMLElement;
  readonly faults: HTMLElement;
  readonly editor: HTMLElement;
  readonly drop: HTMLElement;
  readonly notice: HTMLElement;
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
    faults: part('faults', HTMLElement),
    editor: part('editor', HTMLElement),
    drop: part('drop', HTMLElement),
    notice: part('notice', HTMLElement),
  };
}

/** Gives the next level empty parts. */
export function renewPage(page: Page): void {
  for (const old of [page.glass, page.tools]) old.replaceWith(old.cloneNode());
  Object.assign(page, findPage());
}

/** Lets the browser paint before work that keeps it busy. Hidden tabs get no frames, so it also goes by the clock. */
export function painted(): Promise<void> {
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
