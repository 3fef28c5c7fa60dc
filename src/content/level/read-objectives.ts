import { compareText } from '../../ecs/index.ts';
import { Contains } from '../../game/core/possession.ts';
import { countOf } from '../../game/inventory/inventory.ts';
import { countHappenings } from '../../rules/chronicle/chronicle-vocabulary.ts';
import { DIFFICULTIES } from '../../rules/globals.ts';
import * as arg from '../../rules/language/args.ts';
import { either } from '../../rules/language/form.ts';
import { compileArgs, keyed } from '../../rules/language/keyed.ts';
import { isRecord, type SourceContext } from '../../rules/language/source-context.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';
import { OBJECTIVE_NAMES } from '../../rules/names.ts';
import type { Objective } from '../../rules/rulebook.ts';
import type { Context } from '../../rules/stage.ts';
import type { Catalogue, Definition } from './catalogue.ts';

type Test = (context: Context) => boolean;

export const difficulties = arg.listOf(arg.choice(...DIFFICULTIES));

const countOfType = keyed('an id, or { "is": type }', { is: arg.type(), count: arg.withDefault(arg.whole(1, 1e6), 1) });

/** The value of `take`. An objective to take one particular entity fails if that entity is destroyed. */
const takeTarget: Arg<{ readonly goal: Test; readonly failure?: Test }> = {
  shape: 'id, or { "is": type, "count": number }',
  form: either(arg.who.form, countOfType.form),
  compile(written, site) {
    if (isRecord(written)) {
      const { is, count } = countOfType.compile(written, site);
      return { goal: ({ stage }) => countOf(stage.world, stage.player, is) >= count };
    }
    const who = arg.who.compile(written, site);
    return {
      goal: (context) => context.stage.world.links(Contains).find(context.stage.player, who(context)) !== 0,
      failure: (context) => !context.stage.world.exists(who(context)),
    };
  },
};

const offByDefault = arg.withDefault(arg.flag, false);

export const OBJECTIVE_ARGS = {
  text: arg.explained('What the player is told to do.', arg.words),
  take: arg.explained(
    'Done while the player has this entity, or `count` items of the type that `is` names.',
    arg.optional(takeTarget),
  ),
  reach: arg.explained('Done while the player is in this room.', arg.optional(arg.named('rooms'))),
  loot: arg.explained('Done when the player has stolen this much.', arg.optional(arg.constant(0))),
  done: arg.explained('Done while this is true.', arg.optional(arg.boolean)),
  spare: arg.explained(
    'Failed if an entity of this type dies of something that the player caused.',
    arg.optional(arg.type('Object')),
  ),
  unseen: arg.explained('Failed if anyone starts to fight the player.', offByDefault),
  failed: arg.explained('Failed if this is true.', arg.optional(arg.boolean)),
  optional: arg.explained('The objective neither wins nor loses the mission.', offByDefault),
  hidden: arg.explained(
    'The objective is not listed until it is done, failed or revealed. It still counts.',
    offByDefault,
  ),
  irreversible: arg.explained('Once done, the objective stays done.', offByDefault),
  final: arg.explained('The objective can be done only when all other required ones are.', offByDefault),
  difficulty: arg.explained(
    'The difficulties on which the objective applies.',
    arg.withDefault(difficulties, DIFFICULTIES),
  ),
  order: arg.explained(
    'Its position in the list. Ties are sorted by id, and final objectives come last.',
    arg.withDefault(arg.constant(), 0),
  ),
};

/** @param stock The stock library's context, in which the names that the engine uses are resolved. */
function readObjective(
  { key, written, site }: Definition,
  stock: SourceContext,
): Objective & { readonly order: number } {
  const args = compileArgs(OBJECTIVE_ARGS, site.record(written, 'an objective, with "text"'), site);
  const { take, reach, loot, done, spare, unseen, failed, difficulty, ...plain } = args;
  const { field } = arg.propertyField.compile(OBJECTIVE_NAMES.loot, stock);
  const goals = [
    take?.goal,
    reach !== undefined && (({ stage }: Context) => stage.space.roomOf(stage.player)?.id === reach),
    loot !== undefined && (({ stage }: Context) => Number(stage.world.get(stage.player, field)) >= loot),
    done?.evaluate,
  ].filter((test) => typeof test === 'function');
  const failures = [
    take?.failure,
    spare !== undefined &&
      (({ stage }: Context) =>
        countHappenings(stage.world, { what: OBJECTIVE_NAMES.death, is: spare, byPlayer: true }) > 0),
    unseen && (({ stage }: Context) => countHappenings(stage.world, { what: OBJECTIVE_NAMES.sighting }) > 0),
    failed?.evaluate,
  ].filter((test) => typeof test === 'function');
  if (goals.length + failures.length === 0)
    site.fail(
      'An objective needs "take", "reach", "loot" or "done" to be reached, or "spare", "unseen" or "failed" to be failed.',
    );
  return {
    ...plain,
    key,
    difficulties: difficulty,
    goal: goals.length > 0 ? (context) => goals.every((test) => test(context)) : undefined,
    failure: (context) => failures.some((test) => test(context)),
  };
}

/** Compiles the objectives, sorted as the player sees them: by `order`, with the final ones last. */
export function readObjectives(catalogue: Catalogue): Objective[] {
  const stock = catalogue.siteOf(catalogue.parts[0]);
  return catalogue
    .definitions('objectives')
    .flatMap((definition) => definition.site.attempt(() => readObjective(definition, stock)) ?? [])
    .toSorted((a, b) => Number(a.final) - Number(b.final) || a.order - b.order || compareText(a.key, b.key));
}
