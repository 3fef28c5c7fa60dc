import CRC32 from 'crc-32';
import type { Behaviour } from '../../rules/behaviour/behaviour.ts';
import { compileBehaviour } from '../../rules/behaviour/compile-behaviour.ts';
import { LIMITS } from '../limits.ts';
import { isStock, type Catalogue, type Definition } from './catalogue.ts';

/** Each tree is compiled when it is first asked for, since one may use another. */
export function readBehaviours(catalogue: Catalogue): Map<string, Behaviour> {
  const waiting = new Map(catalogue.definitions('behaviours').map((definition) => [definition.key, definition]));
  const compiled = new Map<string, Behaviour>();
  /** How many trees lie below each, and the trees that are being compiled, outermost first. */
  const heights = new Map<string, number>();
  const trail: string[] = [];
  const compile = (definition: Definition): Behaviour => {
    const { key, written, site } = definition;
    const tooDeep = (): never => site.fail(`Trees may use one another ${LIMITS.trees} deep at most.`);
    const tree = trail.length > LIMITS.trees ? tooDeep() : compileBehaviour(written, site);
    if ((heights.get(key) ?? 0) >= LIMITS.trees) tooDeep();
    return isStock(definition) ? { ...tree, stock: { key, checksum: CRC32.str(JSON.stringify(written)) } } : tree;
  };
  catalogue.behaviour = (key) => {
    const definition = waiting.get(key);
    // A tree that is asked for while it is being compiled is neither waiting nor compiled: that is a loop.
    if (definition) {
      waiting.delete(key);
      trail.push(key);
      const tree = definition.site.attempt(() => compile(definition));
      trail.pop();
      // A broken tree stands as an empty one, so that those that use it are not blamed too.
      compiled.set(key, tree ?? compileBehaviour({ select: [] }, definition.site));
      if (!tree) heights.delete(key);
    }
    const user = trail.at(-1);
    if (user !== undefined) heights.set(user, Math.max(heights.get(user) ?? 0, (heights.get(key) ?? 0) + 1));
    return compiled.get(key);
  };
  for (const key of waiting.keys()) catalogue.behaviour(key);
  return compiled;
}
