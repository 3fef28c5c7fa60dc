import type { Entity } from '../../ecs/index.ts';
import { Simulation } from '../../game/simulation.ts';
import { firstCause } from '../../rules/cause.ts';
import { Controls, Delay, Gate } from '../../rules/traps/properties.ts';
import { judge, send } from '../../rules/traps/signals.ts';
import type { Survey, Warning } from './survey.ts';

/** Deliveries and links that all the trials of one level may take. */
const EFFORT = 200_000;
const MAX_NAMED = 8;

/** The wires that may be part of a loop with no delay: what is left when every loose end has been pulled out. */
function tangle({ world, entities }: Survey): Map<Entity, Set<Entity>> {
  const isPrompt = (entity: Entity): boolean => !world.has(entity, Delay) || world.get(entity, Delay.seconds) === 0;
  const controls = world.links(Controls);
  const onward = new Map(
    [...entities.keys()].filter(isPrompt).map((each) => [each, new Set(controls.targets(each).filter(isPrompt))]),
  );
  const loose = [...onward.keys()].filter((each) => onward.get(each)?.size === 0);
  for (const end of loose) {
    onward.delete(end);
    for (const sender of controls.to(end).map((link) => controls.source(link))) {
      if (onward.get(sender)?.delete(end) && onward.get(sender)?.size === 0) loose.push(sender);
    }
  }
  return onward;
}

/** Tries each loop out, since some come to rest: a gate that feeds itself is a latch. */
export function runawayLoops(survey: Survey): Warning[] {
  const onward = tangle(survey);
  const [walked, faults] = [new Set<Entity>(), new Map<Entity, string>()];
  let game: Simulation | undefined;
  let effort = EFFORT;

  const shortestLoop = (first: Entity): Entity[] => {
    const cameFrom = new Map<Entity, Entity>([[first, first]]);
    for (const here of cameFrom.keys()) {
      for (const next of onward.get(here) ?? []) {
        effort--;
        if (!cameFrom.has(next)) cameFrom.set(next, here);
        if (next !== first) continue;
        const loop = [here];
        for (let at = here; at !== first; loop.push(at)) at = cameFrom.get(at) ?? first;
        return loop.toReversed();
      }
    }
    return [];
  };
  const runsAway = (stage: Simulation, sender: Entity, state: boolean): boolean => {
    if (effort < 0 || !stage.world.exists(sender)) return false;
    const cause = firstCause();
    if (stage.world.has(sender, Gate)) judge(stage, sender, cause);
    else send(stage, sender, state, cause);
    stage.deliverAll();
    stage.record.beginTick();
    effort -= cause.chain.deliveries;
    return cause.chain.cut;
  };

  const controls = survey.world.links(Controls);
  for (const first of onward.keys()) {
    const loop = effort < 0 || walked.has(first) ? [] : shortestLoop(first);
    if (loop.length === 0) continue;
    for (const member of loop) walked.add(member);
    const stage = (game ??= new Simulation(survey.mission));
    const senders = new Set(loop.flatMap((member) => controls.to(member).map((link) => controls.source(link))));
    if (![true, false].some((state) => [...senders].some((sender) => runsAway(stage, sender, state)))) continue;
    const names = [...loop, first].map((member) => survey.nameOf(member));
    const round = names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), '…'] : names;
    faults.set(
      first,
      `A signal runs round ${round.join(' → ')} with no delay, until the game cuts it. Put a Delay into the loop, or remove a link.`,
    );
  }
  return survey.eachEntity((entity) => faults.get(entity));
}
