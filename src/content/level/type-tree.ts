import { IsA, type World } from '../../ecs/index.ts';
import { failMissingKey } from '../../rules/language/keyed.ts';
import { isRecord, quote, type SourceContext } from '../../rules/language/source-context.ts';
import { ROOTS, nameOfKey, type Root } from '../../rules/names.ts';
import type { Catalogue } from './catalogue.ts';

/** The longest chain of `is` and `with` from any type. Look-ups recurse along it. */
const MAX_DEPTH = 200;

interface Edge {
  readonly to: string;
  readonly site: SourceContext;
}

/** Creates every type, and links it to its parent. Cycles of `is` and `with` are reported and cut. */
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
        : failMissingKey('is', keys, site, `A type needs "is": its parent, or one of ${ROOTS.join(', ')}.`);
    });
    edges.set(key, parent === undefined ? [] : [{ to: parent, site: site.at('is') }]);
    if (parent !== undefined) parents.set(key, parent);
    addMetas(key, written, site);
  }
  for (const { name, written, site } of catalogue.patches) addMetas(name, written, site);
  cutCycles(edges, catalogue.cutTypes);
  for (const key of catalogue.cutTypes) parents.delete(key);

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

/** Depth-first search for inheritance that is cyclic or too deep. Adds each offending type to `cutTypes`. */
function cutCycles(edges: ReadonlyMap<string, readonly Edge[]>, cutTypes: Set<string>): void {
  const depths = new Map<string, number>();
  const stack: string[] = [];
  /** The edge that the search is following out of each type on the stack. */
  const taken = new Map<string, SourceContext>();
  const reported = new Set<SourceContext>();
  const cutEdge = (site: SourceContext, message: string): number => {
    if (!reported.has(site)) site.reportError(message);
    reported.add(site);
    cutTypes.add(stack[stack.length - 1]);
    return -Infinity;
  };
  const depthOf = (key: string): number => {
    const known = depths.get(key);
    if (known !== undefined) return known;
    stack.push(key);
    const below = (edges.get(key) ?? []).map(({ to, site }) => {
      taken.set(key, site);
      if (stack.includes(to)) {
        // If a patch closes a cycle of stock types, report the error at the patch.
        const sites = stack.slice(stack.indexOf(to)).flatMap((each) => taken.get(each) ?? []);
        const errorSite = sites.findLast(({ scope }) => scope.tag !== 'stock') ?? site;
        const loop = [...stack.slice(stack.indexOf(to)), to].map(nameOfKey);
        const hint =
          loop.length === 2 && errorSite.path[0] === 'types' ? ' To change a stock type, use "patches".' : '';
        return cutEdge(errorSite, `${quote(nameOfKey(to))} inherits from itself: ${loop.join(' → ')}.${hint}`);
      }
      const depth = stack.length > MAX_DEPTH ? Infinity : 1 + depthOf(to);
      return depth > MAX_DEPTH ? cutEdge(site, `Types may inherit ${MAX_DEPTH} steps deep at most.`) : depth;
    });
    stack.pop();
    const deepest = below.reduce((a, b) => Math.max(a, b), 0);
    depths.set(key, deepest);
    return deepest;
  };
  for (const key of edges.keys()) depthOf(key);
}
