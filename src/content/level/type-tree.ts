import { IsA, type World } from '../../ecs/index.ts';
import { lacksKey } from '../../rules/language/keyed.ts';
import { isRecord, quote, type SourceContext } from '../../rules/language/source-context.ts';
import { ROOTS, nameOfKey, type Root } from '../../rules/names.ts';
import type { Catalogue } from './catalogue.ts';

/** Steps of `is` and `with` from any type. Look-ups recurse along them. */
const DEEPEST = 200;

interface Edge {
  readonly to: string;
  readonly site: SourceContext;
}

/** Makes every type, and links it to its parent. Where `is` and `with` run in a loop, it is cut. */
export function createTypes(catalogue: Catalogue, world: World): void {
  const parents = new Map<string, string>();
  const edges = new Map<string, Edge[]>();
  const addMetas = (key: string, written: unknown, site: SourceContext): void => {
    const names = isRecord(written) && Array.isArray(written.with) ? (written.with as unknown[]) : [];
    names.forEach((name, index) => {
      const to = typeof name === 'string' ? site.scope.keys('types').get(name) : undefined;
      if (to !== undefined) edges.get(key)?.push({ to, site: site.at('with', index) });
    });
  };
  const definitions = catalogue.definitions('types');
  for (const { key, written, site } of definitions) {
    const parent = site.attempt(() => {
      const keys = site.record(written, 'a type, such as { "is": "Object" }');
      const { is } = keys;
      if (is !== undefined) return site.at('is').key('types', is);
      return isRoot(key)
        ? undefined
        : lacksKey('is', keys, site, `A type needs "is": its parent, or one of ${ROOTS.join(', ')}.`);
    });
    edges.set(key, parent === undefined ? [] : [{ to: parent, site: site.at('is') }]);
    if (parent !== undefined) parents.set(key, parent);
    addMetas(key, written, site);
  }
  for (const { name, written, site } of catalogue.patches) addMetas(name, written, site);
  cutLoops(edges, catalogue.severed);
  for (const key of catalogue.severed) parents.delete(key);

  for (const { key } of definitions) {
    let top = key;
    for (let above = parents.get(top); above !== undefined; above = parents.get(top)) top = above;
    catalogue.types.set(key, { entity: world.createType(key), root: isRoot(top) ? top : undefined });
  }
  for (const [key, parent] of parents) world.links(IsA).add(world.type(key), world.type(parent));
}

function isRoot(key: string): key is Root {
  return ROOTS.some((root) => root === key);
}

function cutLoops(edges: ReadonlyMap<string, readonly Edge[]>, severed: Set<string>): void {
  const depths = new Map<string, number>();
  const trail: string[] = [];
  /** The edge by which each type on the trail was left. */
  const taken = new Map<string, SourceContext>();
  const blamed = new Set<SourceContext>();
  const refuse = (site: SourceContext, message: string): number => {
    if (!blamed.has(site)) site.complain(message);
    blamed.add(site);
    severed.add(trail[trail.length - 1]);
    return -Infinity;
  };
  const depthOf = (key: string): number => {
    const known = depths.get(key);
    if (known !== undefined) return known;
    trail.push(key);
    const below = (edges.get(key) ?? []).map(({ to, site }) => {
      taken.set(key, site);
      if (trail.includes(to)) {
        // A patch can close a loop of stock types, and is then what has to change.
        const sites = trail.slice(trail.indexOf(to)).flatMap((each) => taken.get(each) ?? []);
        const culprit = sites.findLast(({ scope }) => scope.tag !== 'stock') ?? site;
        const loop = [...trail.slice(trail.indexOf(to)), to].map(nameOfKey);
        const hint = loop.length === 2 && culprit.path[0] === 'types' ? ' To change a stock type, use "patches".' : '';
        return refuse(culprit, `${quote(nameOfKey(to))} inherits from itself: ${loop.join(' → ')}.${hint}`);
      }
      const depth = trail.length > DEEPEST ? Infinity : 1 + depthOf(to);
      return depth > DEEPEST ? refuse(site, `Types may inherit ${DEEPEST} steps deep at most.`) : depth;
    });
    trail.pop();
    const deepest = below.reduce((a, b) => Math.max(a, b), 0);
    depths.set(key, deepest);
    return deepest;
  };
  for (const key of edges.keys()) depthOf(key);
}
