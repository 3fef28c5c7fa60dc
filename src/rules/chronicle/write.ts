import { Id, NOBODY, originOf, typeOf, type World } from '../../ecs/index.ts';
import { Pooled } from '../../space/fields/properties.ts';
import { ZERO } from '../../space/math/vector.ts';
import { Impetus, blameOf } from '../blame.ts';
import { Globals, globalsOf } from '../globals.ts';
import { Label } from '../label.ts';
import { nameOf } from '../names.ts';
import type { Context } from '../stage.ts';
import { Chronicle, Tally } from './links.ts';
import { findSameHappening } from './repeats.ts';

export const MAX_HAPPENINGS = 512;
/** Old entries are dropped this many at a time. */
const BATCH = 64;

/**
 * Records in the chronicle what has just happened to `$self`. It reads only the World, so a loaded game records the
 * same. Returns false if nothing was recorded.
 */
export function recordHappening({ stage, self, cause }: Context, kind: string, told: string, weight: number): boolean {
  const { world, tick } = stage;
  const globals = globalsOf(world);
  const type = typeOf(world, self);
  const number = world.get(globals, Globals.happenings) + 1;
  // A cause with no history of its own defers to the subject's. When spilt oil reaches a standing candle, the fire is
  // blamed on the one who spilt the oil.
  const isIncidental = cause.happening === 0 && cause.chain.blame === NOBODY && world.has(self, Impetus);
  const byPlayer =
    world.exists(stage.player) && stage.player === (isIncidental ? blameOf(world, self) : cause.chain.blame);
  if (!world.exists(type)) return false;
  const at = stage.space.bodies.of(self)?.middle ?? ZERO;
  const causeNumber = isIncidental ? world.get(self, Impetus.happening) : cause.happening;
  const isPart = world.has(self, Pooled) && !world.has(self, Id);
  const earlier = isPart ? findSameHappening(stage, self, { type, kind, byPlayer, at, cause: causeNumber }) : 0;
  if (earlier !== 0) {
    cause.lastHappening = earlier;
    return false;
  }
  world.set(globals, Globals.happenings, number);
  // Ignore labels from metaproperties, which describe the result: "the servant" was felled, not "an unconscious body".
  const labelHolder = originOf(world, self, Label, Label.text) === self ? self : type;
  world
    .links(Chronicle)
    .add(globals, type, {
      ...at,
      number,
      cause: causeNumber,
      tick,
      kind,
      told,
      weight,
      byPlayer,
      serial: world.entities.serial(self),
      subject: world.get(self, Id.text),
      label: world.get(labelHolder, Label.text),
    });
  cause.lastHappening = number;
  const delivery = stage.record.find(cause.delivery);
  if (delivery?.tick === tick) delivery.happenings.push(`${nameOf(world, self)} ${told}`);

  const tallies = world.links(Tally);
  const tally =
    tallies
      .to(type)
      .find((each) => tallies.get(each, Tally.kind) === kind && tallies.get(each, Tally.byPlayer) === byPlayer) ??
    tallies.add(globals, type, { kind, byPlayer });
  tallies.set(tally, Tally.count, tallies.get(tally, Tally.count) + 1);
  tallies.set(tally, Tally.tick, tick);
  if (number % BATCH === 0) pruneChronicle(world);
  return true;
}

/**
 * Drops the least important entries of the older half. An entry is as important as the weightiest one that it led to.
 */
function pruneChronicle(world: World): void {
  const entries = world.links(Chronicle);
  const all = entries.all();
  const excess = all.length + BATCH - MAX_HAPPENINGS;
  if (excess <= 0) return;
  const importance = new Map<number, number>();
  const raise = (number: number, to: number): number => {
    importance.set(number, Math.max(importance.get(number) ?? 0, to));
    return importance.get(number) ?? 0;
  };
  for (const entry of all.toReversed()) {
    const own = raise(entries.get(entry, Chronicle.number), entries.get(entry, Chronicle.weight));
    raise(entries.get(entry, Chronicle.cause), own);
  }
  const importanceOf = (entry: number): number => importance.get(entries.get(entry, Chronicle.number)) ?? 0;
  const older = all.slice(0, all.length / 2).toSorted((a, b) => importanceOf(a) - importanceOf(b));
  for (const entry of older.slice(0, excess)) entries.remove(entry);
}
