import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { positionOf } from '../../space/placement.ts';
import { Head } from '../core/character.ts';

const point = {
  x: field.number(0, 'East.', { unit: 'm' }),
  y: field.number(0, 'Up.', { unit: 'm' }),
  z: field.number(0, 'South.', { unit: 'm' }),
};

export const Post = defineProperty({
  name: 'Post',
  help: 'Where someone with no patrol stands, and which way he faces. It is where he starts.',
  after: [Head],
  fields: { ...point, yaw: field.number(0, 'His facing.', { unit: '°' }) },
  setUp: (world, entity): void =>
    world.add(entity, Post, { ...positionOf(world, entity), yaw: world.get(entity, Head.yaw) }),
});

export const Journey = defineProperty({
  name: 'Journey',
  help: 'The goal for which his `Route` was found.',
  inherited: false,
  fields: {
    ...point,
    planned: field.amount(0, 'ticks', 'When.'),
    complete: field.flag(false, 'The route gets there.'),
    stuck: field.amount(0, 'ticks', 'How long he has made no headway.'),
  },
});

export const Balked = defineFlavor({
  name: 'Balked',
  help: 'From a walker to himself, for each goal that he has lately found no way to.',
  repeats: true,
  internal: true,
  fields: { ...point, until: field.amount(0, 'ticks', 'When he may search for it again.') },
});

export const Route = defineFlavor({
  name: 'Route',
  help: 'From a walker to himself, for each corner that lies ahead of him.',
  repeats: true,
  internal: true,
  fields: point,
});

export const Patrol = defineFlavor({
  name: 'Patrol',
  help: 'From a guard to his first waypoint, and from a waypoint to the next. Of several, one is picked by chance.',
  fields: { weight: field.amount(1, '', 'How likely this branch is, against the others.') },
});

export const BoundFor = defineFlavor({
  name: 'BoundFor',
  help: 'From a guard to the waypoint that he is making for.',
  cardinality: 'many-to-one',
  fields: {},
});

export const Waypoint = defineProperty({
  name: 'Waypoint',
  help: 'What a guard does at a waypoint, which also gets `Arrived` from him.',
  fields: {
    wait: field.amount(0, 's', 'How long he stays.'),
    face: field.flag(false, 'He turns the way that the waypoint is turned.'),
  },
});

export const SentTo = defineFlavor({
  name: 'SentTo',
  help: 'From someone to a thing that `send` has told him to go to; to himself for a mere place.',
  cardinality: 'many-to-one',
  fields: {
    ...point,
    use: field.flag(false, 'He is to use it.'),
    run: field.flag(false, 'He is to hurry.'),
    stay: field.flag(false, 'The place is his post from then on.'),
  },
});

export const Tries = defineFlavor({
  name: 'Tries',
  help: 'From someone to himself: the spot that `pickSpot` last chose.',
  cardinality: 'many-to-one',
  internal: true,
  fields: point,
});

export const Tried = defineFlavor({
  name: 'Tried',
  help: 'From someone to himself, for each of the last few spots that he chose. Searchers keep away from them all.',
  repeats: true,
  internal: true,
  fields: { ...point, when: field.amount(0, 'ticks', 'When he chose it.') },
});

export const WillShut = defineFlavor({
  name: 'WillShut',
  help: 'From someone to a door that he opened on his way, and shuts behind him.',
  internal: true,
  fields: { side: field.number(0, 'Which side of it he came from.') },
});

export const Hazard = defineProperty({
  name: 'Hazard',
  help: 'Guards plan their way round it while it is on.',
  fields: {
    on: field.flag(false, 'Whether they do now.'),
    margin: field.amount(0, 'm', 'How far they keep from its body.'),
  },
});
