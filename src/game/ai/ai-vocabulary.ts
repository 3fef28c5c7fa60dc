import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { MOVING_ACTIONS } from './actions.ts';
import { FIGHTING_ACTIONS } from './fighting.ts';
import {
  Balked,
  BoundFor,
  Hazard,
  Journey,
  Patrol,
  Post,
  Route,
  SentTo,
  Tried,
  Tries,
  Waypoint,
  WillShut,
} from './properties.ts';
import { pickSpot } from './spots.ts';

export const aiVocabulary: Words = {
  properties: [Post, Journey, Waypoint, Hazard],
  flavors: [Route, Patrol, Balked, BoundFor, SentTo, Tries, Tried, WillShut],
  actions: [...MOVING_ACTIONS, ...FIGHTING_ACTIONS, pickSpot],
  effects: [
    defineEffect({
      name: 'send',
      help: 'Sends the target `to` a place or a thing, or to `use` a thing. He may `run`, and `stay` there as his post. Only a fight or a fire comes first.',
      args: {
        to: arg.optional(arg.place),
        use: arg.optional(arg.someone),
        run: arg.withDefault(arg.flag, false),
        stay: arg.withDefault(arg.flag, false),
      },
      build({ to, use, run, stay }, site) {
        if (!to === !use) site.fail('"send" needs either "to" or "use".');
        return (context, walker) => {
          const { world, space } = context.stage;
          const thing = use?.(context) ?? walker;
          const place = to ? to(context) : space.bodies.of(thing)?.origin;
          if (place) world.links(SentTo).add(walker, thing, { ...place, use: use !== undefined, run, stay });
        };
      },
    }),
  ],
};
