import { firstCause } from '../../rules/cause.ts';
import { COMMAND_TYPED, TICKED, dispatchTriggers } from '../../rules/events/channels.ts';
import { runQueuedEvents } from '../../rules/events/event-queue.ts';
import { concludeObjectives, evaluateObjectives } from '../../rules/events/objectives.ts';
import { answerQuestion } from '../../rules/events/questions.ts';
import { contextOf } from '../../rules/stage.ts';
import type { Command } from '../core/command.ts';
import type { Game } from '../core/game.ts';

/** Runs events and their deliveries until none is left, and evaluates the objectives in between. */
export function runEvents(game: Game, { typed = [], choose }: Command): void {
  const settle = (): void => {
    do game.deliverAll();
    while (runQueuedEvents(game));
  };
  answerQuestion(game, choose);
  dispatchTriggers(contextOf(game, game.player), TICKED, game.player, game.tick);
  for (const name of typed)
    dispatchTriggers(contextOf(game, game.player, firstCause(game.player)), COMMAND_TYPED, game.player, name);
  settle();
  evaluateObjectives(game);
  settle();
  concludeObjectives(game);
}
