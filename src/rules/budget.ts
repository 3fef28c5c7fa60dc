// The work budget's policy: what happens when a level asks for more work than a tick allows (S8 in docs/modding/act-react.md).
import { defineFlavor, field, type Entity, type Link } from '../ecs/index.ts';
import { toTicks } from '../space/math/time.ts';
import { COST } from '../space/work/work-meter.ts';
import { Globals, globalsOf } from './globals.ts';
import type { JsonPath } from './language/compile-error.ts';
import { nameOf } from './names.ts';
import type { Context, Stage } from './stage.ts';

/** Units of work that every tick may do. */
export const WORK_PER_TICK = 1_000_000;
/** Units that ticks may borrow on top, for a burst such as an explosion. Quieter ticks pay them back. */
const MAX_DEBT = 30_000_000;
/** Above this load, systems postpone their newest entities. */
const WAIT_LOAD = 1;
/** Above this load, rules are cut. It is the higher limit, so that what the systems have queued is still delivered. */
const CUT_LOAD = 1.5;
/** Units that each event, type or tree may still spend past that load, so that a runaway rule starves no other. */
const RULE_RESERVE = 20_000;
/** Units that one cause may spend in a throttled rule. */
const MAX_THROTTLED_WORK = 20_000;
const THROTTLE_TICKS = toTicks(10);

/** A rule that runs away at every tick would otherwise use the whole budget of each, and slow the game for good. */
export const Throttled = defineFlavor({
  name: 'Throttled',
  help: 'From the globals to themselves, for each rule whose causes are cut early because one of them overran the work budget.',
  repeats: true,
  internal: true,
  fields: {
    owner: field.text('', 'The event, type, tree or objective that holds the rule.'),
    until: field.amount(0, 'ticks', 'When the throttle ends, unless the rule is cut again.'),
  },
});

/** The warning names a rule by this many steps of its path, which is enough to find it. */
const NAMED_DEPTH = 6;
const WARNING = 'The level asks for too much work in a tick';

export function beginBudget({ world, space, tick }: Stage): void {
  const throttles = world.links(Throttled);
  for (const link of throttles.all()) if (throttles.get(link, Throttled.until) <= tick) throttles.remove(link);
  space.budget.beginTick(WORK_PER_TICK + MAX_DEBT - world.get(globalsOf(world), Globals.workDebt));
}

export function endBudget({ world, space }: Stage): void {
  const before = world.get(globalsOf(world), Globals.workDebt);
  const debt = Math.min(MAX_DEBT, Math.max(0, before + space.budget.endTick() - WORK_PER_TICK));
  if (debt !== before) world.set(globalsOf(world), Globals.workDebt, debt);
}

/** Only the first overload is reported, because the later ones nearly always follow from it. */
export function warnOfOverload({ record }: Pick<Stage, 'record'>, consequence: string): void {
  for (const warning of record.warnings) if (warning.startsWith(WARNING)) return;
  record.warn(`${WARNING}: ${consequence}`);
}

/**
 * Charges a system for updating one entity. Returns false if the tick has no work left, and the entity must wait for a
 * later one. Systems go from the oldest entity to the newest, so the newest wait. The player never waits.
 */
export function mayUpdate(stage: Stage, entity: Entity): boolean {
  const { budget } = stage.space;
  if (budget.load <= WAIT_LOAD || entity === stage.player) {
    budget.charge(COST.update);
    return true;
  }
  warnOfOverload(stage, `the newest things must wait, starting with ${nameOf(stage.world, entity)}.`);
  return false;
}

/**
 * Charges a cause for work that it is about to do. Returns false if the cause has been cut and must do nothing more.
 * @param rule The path of the calling rule in its file, for the warning.
 */
export function spendWork({ stage, cause: { chain } }: Context, units: number, rule: JsonPath): boolean {
  if (chain.overBudget) return false;
  const { budget } = stage.space;
  const paid = budget.chargeTo(chain.work, units);
  const isRunaway = chain.work.units > MAX_THROTTLED_WORK && findThrottle(stage, rule) !== undefined;
  // Between ticks, as for the HUD or the console, a cause has one tick's work to itself.
  const isOver = budget.isInTick
    ? budget.load > CUT_LOAD && (budget.accountOf(ownerOf(rule)).units += paid) > RULE_RESERVE
    : chain.work.units > WORK_PER_TICK;
  if (!isOver && !isRunaway) return true;
  chain.overBudget = chain.cut = true;
  if (budget.isInTick && (isRunaway || chain.work.units > WORK_PER_TICK)) throttle(stage, rule);
  warnOfOverload(stage, `the rule at ${rule.slice(0, NAMED_DEPTH).join('.')} was cut short.`);
  return false;
}

/** The event, type, tree or objective that holds a rule, such as "events.alarm". */
const ownerOf = (rule: JsonPath): string => rule.slice(0, 2).join('.');

function findThrottle({ world }: Stage, rule: JsonPath): Link | undefined {
  const throttles = world.links(Throttled);
  if (throttles.count === 0) return undefined;
  const owner = ownerOf(rule);
  return throttles.all().find((link) => throttles.get(link, Throttled.owner) === owner);
}

function throttle(stage: Stage, rule: JsonPath): void {
  const throttles = stage.world.links(Throttled);
  const globals = globalsOf(stage.world);
  const link = findThrottle(stage, rule) ?? throttles.add(globals, globals, { owner: ownerOf(rule) });
  throttles.set(link, Throttled.until, stage.tick + THROTTLE_TICKS);
}
