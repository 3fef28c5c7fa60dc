import { typeOf, type Entity, type World } from '../../ecs/index.ts';
import { happeningsOf } from '../../rules/chronicle/read.ts';
import { Label } from '../../rules/label.ts';
import { nameOf } from '../../rules/names.ts';
import { distance } from '../../space/math/vector.ts';
import { positionOf } from '../../space/placement.ts';
import type { Command } from '../core/command.ts';
import { Health } from '../health/health.ts';
import { Flight, LoosedBy } from '../missiles/missiles.ts';
import type { Simulation } from '../simulation.ts';
import { assumeAction, commandsForAction } from './assumed-action.ts';
import { ChangeDetector } from './change-detector.ts';
import { FieldRecorder } from './field-recorder.ts';
import { SAMPLE_TICKS, TICKS_AHEAD, type Prediction } from './prediction.ts';
import { TrackRecorder } from './track-recorder.ts';

/** Distance in metres beyond which a happening is listed only if the player caused it. */
const NEARBY = 12;

function labelOf(world: World, entity: Entity): string {
  return !world.exists(entity) ? '' : world.get(entity, Label.text) || nameOf(world, typeOf(world, entity));
}

/**
 * Simulates a game ahead and returns what happened. The game is left in that future, so it must not be the live one.
 * @param input The player's last buttons and current aim.
 * @param shotOnly Stops once the player's shot has landed, which is fast enough to aim by.
 */
export function predict(game: Simulation, input: Command, shotOnly = false): Prediction {
  const { world, player, tick } = game;
  const here = positionOf(world, player);
  const health = world.get(player, Health.points);
  const assumption = assumeAction(game);
  const targetName = labelOf(world, assumption.target);
  const commands = commandsForAction(game, assumption, input);
  const [tracker, detector, fields] = [new TrackRecorder(game), new ChangeDetector(game), new FieldRecorder(game)];
  let [ticks, shot] = [TICKS_AHEAD, false];
  for (let after = 1; after <= ticks; after++) {
    game.step(commands.next().value);
    tracker.afterTick(after);
    detector.afterTick(after);
    fields.afterTick(after);
    const flying = world.all(Flight).some((missile) => world.links(LoosedBy).target(missile) === player);
    shot ||= flying;
    if (shotOnly && shot && !flying && after % SAMPLE_TICKS === 0) ticks = after;
  }
  const happenings = happeningsOf(world)
    .filter((happening) => happening.tick > tick && (happening.byPlayer || distance(happening.at, here) < NEARBY))
    .map(({ kind, text, weight, tick: when }) => ({ after: when - tick, kind, text, weight }));
  const { events } = detector;
  const witnesses = events.filter(({ kind }) => kind === 'notices').map(({ entity }) => labelOf(world, entity));
  const harm = Math.max(0, health - world.get(player, Health.points));
  return {
    tick,
    ticks,
    action: assumption.kind,
    targetName,
    tracks: tracker.tracks,
    events,
    cells: fields.cellsNear(here),
    witnesses,
    harm,
    happenings,
  };
}
