import { NOBODY, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { Tool } from '../../game/weapons/properties.ts';
import { toolsOf } from '../../game/weapons/tools.ts';
import { levelKey } from '../../rules/names.ts';
import { ACTIONS } from './actions.ts';
import { keyFor, keyForTool, verbFor } from './bindings.ts';

export interface Holder {
  readonly world: ReadonlyWorld;
  readonly player: Entity;
}

/** Where a type of tool is in his list, or would be if he took one now. */
function slotOf({ world, player }: Holder, name: string): number | undefined {
  const type = [levelKey(name), name].map((key) => world.type(key)).find((each) => each !== NOBODY);
  if (type === undefined) return undefined;
  const tools = toolsOf(world, player);
  const held = tools.findIndex((tool) => world.is(tool, type));
  if (held >= 0) return held;
  if (!world.has(type, Tool)) return undefined;
  return tools.filter((tool) => world.get(tool, Tool.order) <= world.get(type, Tool.order)).length;
}

function keyOf(word: string, holder: Holder | undefined): string | undefined {
  const action = ACTIONS.find((each) => each === word);
  if (action) return keyFor(action);
  const slot = holder && word.startsWith('tool:') ? slotOf(holder, word.slice('tool:'.length)) : undefined;
  return slot === undefined ? undefined : keyForTool(slot);
}

/** "Hold {map}" becomes "Press {map}" for a player who has made the map a toggle, and the other way round. */
function withVerbs(text: string): string {
  return text.replaceAll(/\b(hold(?: down)?|press|tap)(?= \{(\w+)\})/gi, (written: string, _, word: string) => {
    const action = ACTIONS.find((each) => each === word);
    const verb = action && verbFor(action);
    if (!verb || (verb === 'hold') === /^hold/i.test(written)) return written;
    if (written === written.toUpperCase()) return verb.toUpperCase();
    return /^[A-Z]/.test(written) ? verb[0].toUpperCase() + verb.slice(1) : verb;
  });
}

/** Parts a level's text round each `{action}` and `{tool:Type}`. Any other braces stay as typed. */
export function withKeys(text: string, holder?: Holder): (string | { readonly key: string })[] {
  return withVerbs(text)
    .split(/(\{[^{}]*\})/)
    .map((part, place) => {
      const key = place % 2 === 1 ? keyOf(part.slice(1, -1), holder) : undefined;
      return key === undefined ? part : { key };
    });
}
