import type { Link } from '../../ecs/index.ts';
import { TICKS_PER_SECOND } from '../../space/time.ts';
import * as arg from '../language/args.ts';
import { numeric } from '../language/expressions.ts';
import { compileArgs } from '../language/keyed.ts';
import { defineOperator, type Arg, type Words } from '../language/vocabulary.ts';
import type { Context } from '../stage.ts';
import { Chronicle, Tally } from './links.ts';

const FILTER_ARGS = { what: arg.named('happenings'), is: arg.optional(arg.type()), byPlayer: arg.optional(arg.flag) };

const tallies: Arg<(context: Context) => Link[]> = {
  shape: 'happening, or { "what", "is", "byPlayer" }',
  compile(written, site) {
    const { what, is, byPlayer } =
      typeof written === 'string'
        ? { what: site.key('happenings', written), is: undefined, byPlayer: undefined }
        : compileArgs(FILTER_ARGS, site.record(written, 'a happening, or { "what": happening }'), site);
    return ({ stage: { world } }) => {
      const links = world.links(Tally);
      return links
        .all()
        .filter(
          (tally) =>
            links.get(tally, Tally.kind) === what &&
            (byPlayer === undefined || links.get(tally, Tally.byPlayer) === byPlayer) &&
            (is === undefined || world.is(links.destination(tally), is)),
        );
    };
  },
};

export const chronicleWords: Words = {
  flavors: [Chronicle, Tally],
  operators: [
    defineOperator({
      name: 'happened',
      help: 'How often it has happened in this mission. `is` looks at the type of its subject, and `byPlayer` at who set it off.',
      args: [tallies],
      build: ([matching]) =>
        numeric((context) =>
          matching(context).reduce((sum, tally) => sum + context.stage.world.links(Tally).get(tally, Tally.count), 0),
        ),
    }),
    defineOperator({
      name: 'since',
      help: 'Seconds since it last happened; endless if it never has.',
      args: [tallies],
      build: ([matching]) =>
        numeric((context) => {
          const { world, tick } = context.stage;
          const last = Math.max(...matching(context).map((tally) => world.links(Tally).get(tally, Tally.tick)));
          return (tick - last) / TICKS_PER_SECOND;
        }),
    }),
  ],
};
