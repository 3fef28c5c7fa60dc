import { IsA, type World } from '../../ecs/index.ts';
import { isRecord, quote, type Site } from '../../rules/language/site.ts';
import { ROOTS, nameOfKey, type Root } from '../../rules/names.ts';
import type { Catalogue } from './catalogue.ts';

/** Steps of `is` and `with` from any type. Look-ups recurse along them. */
const DEEPEST = 200;

interface Edge {
  readonly to: string;
  readonly site: Site;
}

/** Makes every type, and links it to its parent. False if `is` and `with` run in a loop, which nothing can be built on. */
export function plantTypes(catalogue: Catalogue, world: World): boolean {
  const parents = new Map<string, string>();
  const edges = new Map<string, Edge[]>();
  const addMetas = (key: string, written: unknown, site: Site): void => {
    const names = isRecord(written) && Array.isArray(written.with) ? (written.with as unknown[]) : [];
    names.forEach((name, index) => {
      const to = site.scope.keys('types').get(String(name));
      if (to !== undefined) edges.get(key)?.push({ to, site: site.at('with', index) });
    });
  };
  const definitions = catalogue.definitions('types');
  for (const { key, written, site } of definitions) {
    const parent = site.attempt(() => {
      const { is } = site.record(written, 'a type, such as { "is": "Object" }');
      if (is !== undefined) return site.at('is').key('types', is);
      return isRoot(key) ? undefined : site.fail(`A type needs "is": its parent, or one of ${ROOTS.join(', ')}.`);
    });
    edges.set(key, parent === undefined ? [] : [{ to: parent, site: site.at('is') }]);
    if (parent !== undefined) parents.set(key, parent);
    addMetas(key, written, site);
  }
  for (const part of catalogue.parts) {
    for (const [key, written] of catalogue.entries(part, 'patches'))
      addMetas(key, written, catalogue.siteOf(part).at('patches', key));
  }
  if (!isLoopFree(edges)) return false;

  for (const { key } of definitions) {
    let top = key;
    for (let above = parents.get(top); above !== undefined; above = parents.get(top)) top = above;
    catalogue.types.set(key, { entity: world.createType(key), root: isRoot(top) ? top : undefined });
  }
  for (const [key, parent] of parents) world.links(IsA).add(world.type(key), world.type(parent));
  return true;
}

function isRoot(key: string): key is Root {
  return ROOTS.some((root) => root === key);
}

function isLoopFree(edges: ReadonlyMap<string, readonly Edge[]>): boolean {
  const depths = new Map<string, number>();
  const trail: string[] = [];
  let sound = true;
  const refuse = (site: Site, message: string): number => {
    site.complain(message);
    sound = false;
    return -Infinity;
  };
  const depthOf = (key: string): number => {
    const known = depths.get(key);
    if (known !== undefined) return known;
    trail.push(key);
    const below = (edges.get(key) ?? []).map(({ to, site }) => {
      if (trail.includes(to)) {
        const loop = [...trail.slice(trail.indexOf(to)), to].map(nameOfKey);
        const hint = loop.length === 2 ? ' To change a stock type, use "patches".' : '';
        return refuse(site, `${quote(nameOfKey(to))} inherits from itself: ${loop.join(' → ')}.${hint}`);
      }
      const depth = trail.length > DEEPEST ? Infinity : 1 + depthOf(to);
      return depth > DEEPEST ? refuse(site, `Types may inherit ${DEEPEST} steps deep at most.`) : depth;
    });
    trail.pop();
    depths.set(key, Math.max(0, ...below));
    return Math.max(0, ...below);
  };
  for (const key of edges.keys()) depthOf(key);
  return sound;
}
