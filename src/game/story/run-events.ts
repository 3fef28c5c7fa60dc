import { firstCause } from '../../rules/cause.ts';
import { runAgenda } from '../../rules/events/agenda.ts';
import { TICKED, TYPED, announce } from '../../rules/events/channels.ts';
import { concludeObjectives, judgeObjectives } from '../../rules/events/objectives.ts';
import { answerQuestion } from '../../rules/events/questions.ts';
import { contextOf } from '../../rules/stage.ts';
import type { Command } from '../core/command.ts';
import type { Game } from '../core/game.ts';

/** Runs events and their deliveries until none is left, and evaluates the objectives in between. */
export function runEvents(game: Game, { typed = [], choose }: Command): void {
  const settle = (): void => {
    do game.deliverAll();
    while (runAgenda(game));
  };
  answerQuestion(game, choose);
  announce(contextOf(game, game.player), TICKED, game.player, game.tick);
  for (const name of typed) announce(contextOf(game, game.player, firstCause(game.player)), TYPED, game.player, name);
  settle();
  judgeObjectives(game);
  settle();
  concludeObjectives(game);
}
