import * as arg from '../../rules/language/args.ts';
import { logical, numeric } from '../../rules/language/expressions.ts';
import { defineOperator, type Operator } from '../../rules/language/vocabulary.ts';
import { distance } from '../../space/math/vector.ts';
import { goalArg } from '../core/goal-arg.ts';
import { compartmentAt, isInCompartment } from './compartment.ts';
import { nearestPointOf } from './places.ts';

export const PLACE_OPERATORS: readonly Operator[] = [
  defineOperator({
    name: 'gap',
    help: "Metres from the nearest point of an entity's body, pool or cloud to a goal, or infinity if either is missing.",
    args: [arg.who, goalArg],
    build: ([who, goal]) =>
      numeric((context) => {
        const place = goal(context);
        const nearest = place && nearestPointOf(context.stage, who(context), place);
        return nearest ? distance(nearest, place) : Infinity;
      }),
  }),
  defineOperator({
    name: 'shutIn',
    help: 'Whether an entity is in the rooms round a goal, with no door, open or shut, between them.',
    args: [arg.who, goalArg],
    build: ([who, goal]) =>
      logical((context) => {
        const { stage } = context;
        const [at, place] = [stage.space.bodies.of(who(context))?.origin, goal(context)];
        return at !== undefined && place !== undefined && isInCompartment(stage, compartmentAt(stage, place), at);
      }),
  }),
];
