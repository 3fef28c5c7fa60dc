import { Id, NOBODY, originOf, typeOf, type World } from '../../ecs/index.ts';
import { ZERO } from '../../space/math/vector.ts';
import { Impetus, blameOf } from '../blame.ts';
import { Globals, globalsOf } from '../globals.ts';
import { Label } from '../label.ts';
import { nameOf } from '../names.ts';
import type { Context } from '../stage.ts';
import { Chronicle, Tally } from './links.ts';

export const MAX_HAPPENINGS = 512;
/** They are forgotten this many at a time. */
const BATCH = 64;

/** Enters what has just happened to `$self`. It reads only the World, so a loaded game writes the same. */
export function chronicle({ stage, self, cause }: Context, kind: string, told: string, weight: number): void {
  const { world, tick } = stage;
  const globals = globalsOf(world);
  const type = typeOf(world, self);
  const number = world.get(globals, Globals.happenings) + 1;
  // A candle that has stood there all night is not why the oil took fire; whoever spilt the oil is.
  const isChance = cause.happening === 0 && cause.chain.blame === NOBODY && world.has(self, Impetus);
  const byPlayer = world.exists(stage.player) && stage.player === (isChance ? blameOf(world, self) : cause.chain.blame);
  if (!world.exists(type)) return;
  world.set(globals, Globals.happenings, number);
  // A metaproperty's label tells what has come of him: it was the servant who was felled, not an unconscious body.
  const namer = originOf(world, self, Label, Label.text) === self ? self : type;
  world
    .links(Chronicle)
    .add(globals, type, {
      ...(stage.space.bodies.of(self)?.middle ?? ZERO),
      number,
      cause: isChance ? world.get(self, Impetus.happening) : cause.happening,
      tick,
      kind,
      told,
      weight,
      byPlayer,
      serial: world.entities.serial(self),
      subject: world.get(self, Id.text),
      label: world.get(namer, Label.text),
    });
  cause.noted = number;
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
  if (number % BATCH === 0) forgetTheLightest(world);
}

/** Of the older half, those go that matter least. An entry matters as much as the weightiest that it led to. */
function forgetTheLightest(world: World): void {
  const entries = world.links(Chronicle);
  const all = entries.all();
  const excess = all.length + BATCH - MAX_HAPPENINGS;
  if (excess <= 0) return;
  const worth = new Map<number, number>();
  const raise = (number: number, to: number): number => {
    worth.set(number, Math.max(worth.get(number) ?? 0, to));
    return worth.get(number) ?? 0;
  };
  for (const entry of all.toReversed()) {
    const own = raise(entries.get(entry, Chronicle.number), entries.get(entry, Chronicle.weight));
    raise(entries.get(entry, Chronicle.cause), own);
  }
  const worthOf = (entry: number): number => worth.get(entries.get(entry, Chronicle.number)) ?? 0;
  const older = all.slice(0, all.length / 2).toSorted((a, b) => worthOf(a) - worthOf(b));
  for (const entry of older.slice(0, excess)) entries.remove(entry);
}
