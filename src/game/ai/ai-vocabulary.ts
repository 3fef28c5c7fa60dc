import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { Waypoint } from '../core/waypoint.ts';
import { MOVING_ACTIONS } from './actions.ts';
import { choose } from './choose.ts';
import { ESCAPING_ACTIONS } from './escaping.ts';
import { FIGHTING_ACTIONS } from './fighting.ts';
import { formLine } from './form-line.ts';
import { HANDLING_ACTIONS } from './handling.ts';
import { setDownLoad } from './loads.ts';
import { pickSpot } from './pick-spot.ts';
import { PLACE_OPERATORS } from './place-operators.ts';
import {
  Arms,
  Balked,
  BoundFor,
  Hazard,
  InHand,
  Journey,
  PassesTo,
  Patrol,
  Post,
  Route,
  SentTo,
  Station,
  Tried,
  Tries,
  WillShut,
} from './properties.ts';

export const aiVocabulary: Words = {
  properties: [Post, Journey, Waypoint, Hazard, Arms, InHand],
  flavors: [Route, Patrol, Balked, BoundFor, SentTo, Tries, Tried, WillShut, Station, PassesTo],
  operators: PLACE_OPERATORS,
  actions: [
    ...MOVING_ACTIONS,
    ...FIGHTING_ACTIONS,
    ...HANDLING_ACTIONS,
    ...ESCAPING_ACTIONS,
    pickSpot,
    choose,
    formLine,
  ],
  effects: [
    defineEffect({
      name: 'setDown',
      help: 'The target stands what it has picked up by the action `take` on the floor in front of it.',
      args: {},
      build:
        () =>
        ({ stage }, holder) =>
          setDownLoad(stage, holder),
    }),
    defineEffect({
      name: 'send',
      help: 'Sends the target `to` a place or an entity, or to `use` an entity. With `run` it hurries, and with `stay` the place becomes its post. Only a fight or a fire takes priority.',
      args: {
        to: arg.optional(arg.position),
        use: arg.optional(arg.someone),
        run: arg.withDefault(arg.flag, false),
        stay: arg.withDefault(arg.flag, false),
      },
      build({ to, use, run, stay }, site) {
        if (!to === !use) site.fail('"send" needs either "to" or "use".');
        return (context, walker) => {
          const { world, space } = context.stage;
          const destination = use?.(context) ?? walker;
          const place = to ? to(context) : space.bodies.of(destination)?.origin;
          if (place) world.links(SentTo).add(walker, destination, { ...place, use: use !== undefined, run, stay });
        };
      },
    }),
  ],
};
