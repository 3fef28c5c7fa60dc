// Expressions and effects from the console or a scenario are compiled during play, in the level's scope.
import { firstCause } from '../rules/cause.ts';
import { compileEffect } from '../rules/language/compile-effect.ts';
import { compileExpression } from '../rules/language/expressions.ts';
import { SourceContext } from '../rules/language/source-context.ts';
import type { Expression } from '../rules/language/vocabulary.ts';
import { contextOf } from '../rules/stage.ts';
import type { Command } from './core/command.ts';
import type { Game } from './core/game.ts';
import type { Level } from './core/level.ts';

export function compileTypedExpression({ scope }: Level, written: unknown): Expression {
  const site = new SourceContext(scope, (error) => {
    throw error;
  });
  return compileExpression(written, site);
}

/**
 * Runs the command's effects. One that does not compile is skipped with a warning, since a tick must never stop
 * half-way.
 */
export function runCommandEffects(game: Game, { effects = [] }: Command): void {
  const site = new SourceContext(game.level.scope, (error) => game.record.warn(error.message));
  for (const written of effects)
    site.attempt(() => compileEffect(written, site))?.(contextOf(game, game.player, firstCause(game.player)));
}
