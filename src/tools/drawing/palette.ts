import { lookUpOrder, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { nameOf } from '../../rules/names.ts';
import { saltOf } from '../../rules/random.ts';
import colours from './colours.json';

export const TOOL_COLOURS = {
  plain: '#e9e2d0',
  idle: '#9db0d4',
  live: '#ffe066',
  blocked: '#ff7a6b',
  shade: '#060912',
};

const NAMED_COLOURS = new Map<string, string>(Object.entries(colours));

/** The name's colour from colours.json, or else a hue that is hashed from the name. */
export function colourOfName(name: string): string {
  return NAMED_COLOURS.get(name) ?? `hsl(${(saltOf(name) >>> 0) % 360} 80% 74%)`;
}

/** A stimulus takes the colour of the first type in its look-up order that has one. */
export function colourOfStimulus(world: ReadonlyWorld, stimulus: Entity): string {
  const names = lookUpOrder(world, stimulus).map((type) => nameOf(world, type));
  return colourOfName(names.find((name) => NAMED_COLOURS.has(name)) ?? names[0]);
}
