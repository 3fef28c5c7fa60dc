import { NOBODY, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { Tool } from '../../game/weapons/properties.ts';
import { toolsOf } from '../../game/weapons/tools.ts';
import { levelKey } from '../../rules/names.ts';
import { INPUT_ACTIONS } from './actions.ts';
import { keyFor, keyForTool, verbFor } from './bindings.ts';

export interface ToolOwner {
  readonly world: ReadonlyWorld;
  readonly player: Entity;
}

/** Returns the index of a type of tool in the player's list, or the index that it would have if picked up now. */
function slotOf({ world, player }: ToolOwner, name: string): number | undefined {
  const type = [levelKey(name), name].map((key) => world.type(key)).find((each) => each !== NOBODY);
  if (type === undefined) return undefined;
  const tools = toolsOf(world, player);
  const held = tools.findIndex((tool) => world.is(tool, type));
  if (held >= 0) return held;
  if (!world.has(type, Tool)) return undefined;
  return tools.filter((tool) => world.get(tool, Tool.order) <= world.get(type, Tool.order)).length;
}

function keyOf(word: string, owner: ToolOwner | undefined): string | undefined {
  const action = INPUT_ACTIONS.find((each) => each === word);
  if (action) return keyFor(action);
  const slot = owner && word.startsWith('tool:') ? slotOf(owner, word.slice('tool:'.length)) : undefined;
  return slot === undefined ? undefined : keyForTool(slot);
}

/** Changes "Hold {map}" to "Press {map}" if the player has made the map a toggle, and the reverse. */
function withVerbs(text: string): string {
  return text.replaceAll(/\b(hold(?: down)?|press|tap)(?= \{(\w+)\})/gi, (written: string, _, word: string) => {
    const action = INPUT_ACTIONS.find((each) => each === word);
    const verb = action && verbFor(action);
    if (!verb || (verb === 'hold') === /^hold/i.test(written)) return written;
    if (written === written.toUpperCase()) return verb.toUpperCase();
    return /^[A-Z]/.test(written) ? verb[0].toUpperCase() + verb.slice(1) : verb;
  });
}

/**
 * Splits a level's text into strings and key names, at each `{action}` and `{tool:Type}`. Other braces stay as typed.
 */
export function expandKeyPlaceholders(text: string, owner?: ToolOwner): (string | { readonly key: string })[] {
  return withVerbs(text)
    .split(/(\{[^{}]*\})/)
    .map((part, place) => {
      const key = place % 2 === 1 ? keyOf(part.slice(1, -1), owner) : undefined;
      return key === undefined ? part : { key };
    });
}
