import type { Words } from '../../rules/language/vocabulary.ts';
import { ACTIONS } from './actions.ts';
import { BoundFor, Journey, Patrol, Post, Route, Waypoint } from './properties.ts';

export const mindWords: Words = {
  properties: [Post, Journey, Waypoint],
  flavors: [Route, Patrol, BoundFor],
  actions: ACTIONS,
};
