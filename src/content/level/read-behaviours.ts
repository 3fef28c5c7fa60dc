import CRC32 from 'crc-32';
import type { Behaviour } from '../../rules/behaviour/behaviour.ts';
import { compileBehaviour } from '../../rules/behaviour/compile-behaviour.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import { isStock, type Catalogue, type Definition } from './catalogue.ts';

/** Compiles the behaviour trees. Each is compiled on first use, since one tree may use another. */
export function readBehaviours(catalogue: Catalogue): Map<string, Behaviour> {
  const waiting = new Map(catalogue.definitions('behaviours').map((definition) => [definition.key, definition]));
  const compiled = new Map<string, Behaviour>();
  /** The depth of the trees that each tree uses. */
  const heights = new Map<string, number>();
  /** The trees that are being compiled, outermost first. */
  const stack: string[] = [];
  const compile = (definition: Definition): Behaviour => {
    const { key, written, site } = definition;
    const tooDeep = (): never => site.fail(`Trees may use one another ${LEVEL_LIMITS.trees} deep at most.`);
    const tree = stack.length > LEVEL_LIMITS.trees ? tooDeep() : compileBehaviour(written, site);
    if ((heights.get(key) ?? 0) >= LEVEL_LIMITS.trees) tooDeep();
    return isStock(definition) ? { ...tree, stock: { key, checksum: CRC32.str(JSON.stringify(written)) } } : tree;
  };
  catalogue.behaviour = (key) => {
    const definition = waiting.get(key);
    // A tree that is requested while it is being compiled is in neither map, so a cycle returns undefined.
    if (definition) {
      waiting.delete(key);
      stack.push(key);
      const tree = definition.site.attempt(() => compile(definition));
      stack.pop();
      // A tree with errors is replaced by an empty one, so that the trees that use it get no errors of their own.
      compiled.set(key, tree ?? compileBehaviour({ select: [] }, definition.site));
      if (!tree) heights.delete(key);
    }
    const user = stack.at(-1);
    if (user !== undefined) heights.set(user, Math.max(heights.get(user) ?? 0, (heights.get(key) ?? 0) + 1));
    return compiled.get(key);
  };
  for (const key of waiting.keys()) catalogue.behaviour(key);
  return compiled;
}
