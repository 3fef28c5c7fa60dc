import { NO_LINK, defineFlavor, field, type Entity, type Link } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Impetus, blameOf } from '../blame.ts';
import { mayUpdate } from '../budget.ts';
import { firstCause, type Cause } from '../cause.ts';
import { saltOf } from '../random.ts';
import { contextOf, type Stage, type Stimulation } from '../stage.ts';
import { receptronsFor, sourcesOf } from './held-rules.ts';
import { recordDelivery } from './reactor.ts';
import type { Reached, Source } from './rule.ts';

const NEVER = -1;

export const Firing = defineFlavor({
  name: 'Firing',
  help: "From a bearer to the stimulus of each source in force on it, with that source's state.",
  repeats: true,
  internal: true,
  fields: {
    rule: field.text('', "The source's key."),
    due: field.number(0, 'When it fires next; -1 for never.', { unit: 'ticks' }),
    fired: field.amount(0, '', 'How many times it has fired.'),
    happening: field.amount(0, '', "The number of the chronicle's entry that brought it into force."),
  },
});

export const Touching = defineFlavor({
  name: 'Touching',
  help: 'From the bearer of a source that fires at each new touch, to what it touches now.',
  internal: true,
  fields: {},
});

/** Starts the sources that a bearer has gained, and stops those that it has lost (S5). */
export function reconcileSources(stage: Stage, bearer: Entity, happening = 0): void {
  const firings = stage.world.links(Firing);
  const inForce = new Map(sourcesOf(stage, bearer).map(({ rule }) => [rule.key, rule]));
  for (const link of firings.from(bearer)) {
    if (!inForce.delete(firings.get(link, Firing.rule))) firings.remove(link);
  }
  for (const { key, stimulus, period } of inForce.values()) {
    const stagger = period === 0 ? 0 : 1 + ((saltOf(`${stage.world.entities.serial(bearer)}${key}`) >>> 0) % period);
    firings.add(bearer, stimulus, { rule: key, due: stage.tick + stagger, happening });
  }
}

export function sourceOfFiring({ world, rules }: Stage, firing: Link): Source | undefined {
  return rules.sources.get(world.links(Firing).get(firing, Firing.rule));
}

/** The source's `Touch` if it fires at each new touch, as a contact source with no period does (S5). */
export function touchAwaitedBy(source: Source | undefined): Source['propagation']['touch'] {
  return source?.period === 0 ? source.propagation.touch : undefined;
}

export function fireDueSources(stage: Stage): void {
  const firings = stage.world.links(Firing);
  for (const link of firings.all()) {
    const due = firings.get(link, Firing.due);
    const source = due !== NEVER && due <= stage.tick ? sourceOfFiring(stage, link) : undefined;
    if (!source) continue;
    const bearer = firings.source(link);
    if (!mayUpdate(stage, bearer)) continue;
    // `reportTouch` handles new touches. A source that has just started fires here for the touches that already exist.
    const counts = ({ entity }: Reached): boolean =>
      !touchAwaitedBy(source) || stage.world.links(Touching).find(bearer, entity) !== NO_LINK;
    fireSource(stage, link, source, (intensity) =>
      source.propagation.reach(stage, bearer, intensity, source.stimulus).filter(counts),
    );
    const again = source.period > 0 && firings.get(link, Firing.fired) < source.firings;
    firings.set(link, Firing.due, again ? stage.tick + source.period : NEVER);
  }
}

/** Fires a source once. The firing is a first cause, and its deliveries are queued. */
export function fireSource(stage: Stage, firing: Link, source: Source, reach: (intensity: number) => Reached[]): void {
  const { world, record } = stage;
  const firings = world.links(Firing);
  const bearer = firings.source(firing);
  const fired = firings.get(firing, Firing.fired);
  const context = contextOf(stage, bearer);
  if (fired >= source.firings || (source.test && !source.test(context))) return;
  const strength = source.intensity(context);
  const reached = reach(strength);
  // A source that waits for touches has not fired until it has one.
  if (reached.length === 0 && touchAwaitedBy(source)) return;
  if (source.firings < Infinity) firings.set(firing, Firing.fired, fired + 1);
  if (reached.length === 0) return;

  const holder = sourcesOf(stage, bearer).find(({ rule }) => rule === source)?.holder;
  const cause = firstCause(
    blameOf(world, bearer),
    record.recall(`${bearer} ${holder}`) || record.recall(`${bearer}`),
    firings.get(firing, Firing.happening) || world.get(bearer, Impetus.happening),
  );
  const { stimulus, via } = source;
  broadcast(stage, { stimulus, source: bearer, intensity: strength, via }, reached, cause);
}

/** Queues a delivery for each entity that is reached, and records why the blocked ones were not. */
export function broadcast(
  stage: Stage,
  given: Omit<Stimulation, 'receiver'>,
  reached: readonly Reached[],
  cause: Cause,
): void {
  const { stimulus, source, intensity, via, from } = given;
  for (const { entity: receiver, share, to, path, note, blocked } of reached) {
    // The keys are written out because an object spread is many times slower, and a large fire runs this thousands of
    // times a tick.
    const stimulation = {
      stimulus,
      receiver,
      source,
      intensity: intensity * share,
      via,
      from,
      to,
      path,
      note,
      broadcast: true,
    };
    stage.space.budget.charge(COST.update);
    if (!blocked) stage.stimulate(stimulation, cause);
    else if (receptronsFor(stage, receiver, stimulus).length > 0) recordDelivery(stage, stimulation, cause, blocked);
  }
}
