import type { Entity, Field, World } from '../../ecs/index.ts';
import { TICKS_PER_SECOND } from '../../space/math/time.ts';
import * as arg from '../language/args.ts';
import { numeric } from '../language/expressions.ts';
import { either } from '../language/form.ts';
import { keyed } from '../language/keyed.ts';
import { defineOperator, type Arg, type Words } from '../language/vocabulary.ts';
import { Chronicle, Tally } from './links.ts';

interface Filter {
  readonly what: string;
  readonly is?: Entity;
  readonly byPlayer?: boolean;
}

const filterObject = keyed('happening, or { "what", "is", "byPlayer" }', {
  what: arg.named('happenings'),
  is: arg.optional(arg.type()),
  byPlayer: arg.optional(arg.flag),
});

const filter: Arg<Filter> = {
  shape: filterObject.shape,
  form: either(arg.named('happenings').form, filterObject.form),
  compile: (written, site) =>
    typeof written === 'string' ? { what: site.key('happenings', written) } : filterObject.compile(written, site),
};

function tallies(world: World, { what, is, byPlayer }: Filter, column: Field<number>): number[] {
  const links = world.links(Tally);
  return links
    .all()
    .filter(
      (tally) =>
        links.get(tally, Tally.kind) === what &&
        (byPlayer === undefined || links.get(tally, Tally.byPlayer) === byPlayer) &&
        (is === undefined || world.is(links.destination(tally), is)),
    )
    .map((tally) => links.get(tally, column));
}

export function countHappenings(world: World, matching: Filter): number {
  return tallies(world, matching, Tally.count).reduce((sum, count) => sum + count, 0);
}

export const chronicleVocabulary: Words = {
  flavors: [Chronicle, Tally],
  operators: [
    defineOperator({
      name: 'happened',
      help: 'How many times the happening has occurred in this mission. `is` filters by the type of its subject, and `byPlayer` by whether the player caused it.',
      args: [filter],
      build: ([matching]) => numeric(({ stage }) => countHappenings(stage.world, matching)),
    }),
    defineOperator({
      name: 'since',
      help: 'Seconds since the happening last occurred, or infinity if it never has.',
      args: [filter],
      build: ([matching]) =>
        numeric(
          ({ stage }) => (stage.tick - Math.max(...tallies(stage.world, matching, Tally.tick))) / TICKS_PER_SECOND,
        ),
    }),
  ],
};
