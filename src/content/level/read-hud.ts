import type { Catalogue } from './catalogue.ts';

export type Hud = readonly string[];

export function readHud(catalogue: Catalogue): Hud {
  return catalogue.definitions('hud').map(({ key }) => key);
}
