import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import { vec, type Vec } from '../../space/math/vector.ts';
import { nameOf } from '../names.ts';
import { Chronicle } from './links.ts';

/** One entry of the chronicle, ready for display. */
export interface Happening {
  readonly number: number;
  /** The number of the happening that led to this one, or 0. */
  readonly cause: number;
  readonly tick: number;
  readonly kind: string;
  readonly weight: number;
  readonly byPlayer: boolean;
  readonly at: Vec;
  /** The subject's type, and its serial number. */
  readonly type: Entity;
  readonly serial: number;
  /** What the player calls the subject: "the oil". */
  readonly name: string;
  /** The sentence for the player: "the oil caught fire". */
  readonly text: string;
  /** The sentence for tools, with the subject's id: "slick2 caught fire". */
  readonly exact: string;
}

/** A label that starts with a capital is a name, and takes no article. */
function displayName(label: string, typeName: string): string {
  const noun = label || typeName.replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  return /^(\p{Lu}|the |an? )/u.test(noun) ? noun : `the ${noun}`;
}

/** All that the chronicle still holds, oldest first. */
export function happeningsOf(world: ReadonlyWorld): Happening[] {
  const entries = world.links(Chronicle);
  return entries.all().map((entry) => {
    const { number, cause, tick, kind, weight, byPlayer, serial, told, subject, label, x, y, z } = entries.read(entry);
    const type = entries.destination(entry);
    const name = displayName(label, nameOf(world, type));
    const text = `${name} ${told}`;
    const exact = `${subject || `${nameOf(world, type)}#${serial}`} ${told}`;
    return { number, cause, tick, kind, weight, byPlayer, at: vec(x, y, z), type, serial, name, text, exact };
  });
}

/** A happening and those that led to it, newest first, as far as they are remembered. */
export function causeChainOf(world: ReadonlyWorld, { number }: Pick<Happening, 'number'>): Happening[] {
  const chain: Happening[] = [];
  for (const happening of happeningsOf(world).toReversed()) {
    if (happening.number === (chain.at(-1)?.cause ?? number)) chain.push(happening);
  }
  return chain;
}
