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
  help: "Where a guard with no patrol stands and faces. It is set from the guard's starting position.",
  after: [Head],
  fields: { ...point, yaw: field.number(0, 'The direction to face.', { unit: '°' }) },
  setUp: (world, entity): void =>
    world.add(entity, Post, { ...positionOf(world, entity), yaw: world.get(entity, Head.yaw) }),
});

export const Journey = defineProperty({
  name: 'Journey',
  help: "The goal for which the walker's `Route` was planned.",
  inherited: false,
  fields: {
    ...point,
    planned: field.amount(0, 'ticks', 'When the route was planned.'),
    complete: field.flag(false, 'Whether the route reaches the goal.'),
    stuck: field.amount(0, 'ticks', 'How long the walker has made no progress.'),
  },
});

export const Balked = defineFlavor({
  name: 'Balked',
  help: 'From a walker to itself, for each goal that it has recently found no path to.',
  repeats: true,
  internal: true,
  fields: { ...point, until: field.amount(0, 'ticks', 'When the walker may search for it again.') },
});

export const Route = defineFlavor({
  name: 'Route',
  help: 'From a walker to itself, for each remaining corner of its path.',
  repeats: true,
  internal: true,
  fields: point,
});

export const Patrol = defineFlavor({
  name: 'Patrol',
  help: 'From a guard to the first waypoint, and from each waypoint to the next. If there are several links, one is picked at random.',
  fields: { weight: field.amount(1, '', 'How likely this branch is, relative to the others.') },
});

export const BoundFor = defineFlavor({
  name: 'BoundFor',
  help: 'From a guard to the waypoint that the guard is heading for.',
  cardinality: 'many-to-one',
  fields: {},
});

export const SentTo = defineFlavor({
  name: 'SentTo',
  help: 'From a walker to the entity that `send` has ordered it to, or to itself if the order is for a place.',
  cardinality: 'many-to-one',
  fields: {
    ...point,
    use: field.flag(false, 'Whether the walker is to use the entity.'),
    run: field.flag(false, 'Whether the walker is to run.'),
    stay: field.flag(false, "Whether the place becomes the walker's post."),
  },
});

export const Tries = defineFlavor({
  name: 'Tries',
  help: 'From a guard to itself, with the place that `pickSpot` last chose.',
  cardinality: 'many-to-one',
  internal: true,
  fields: point,
});

export const Tried = defineFlavor({
  name: 'Tried',
  help: 'From a guard to itself, for each of the last few places that `pickSpot` chose. All searchers avoid them.',
  repeats: true,
  internal: true,
  fields: { ...point, when: field.amount(0, 'ticks', 'When the place was chosen.') },
});

export const WillShut = defineFlavor({
  name: 'WillShut',
  help: 'From a walker to a door that it opened on its way and will shut behind it.',
  internal: true,
  fields: { side: field.number(0, 'Which side of the door the walker came from.') },
});

export const Hazard = defineProperty({
  name: 'Hazard',
  help: 'Guards plan their paths around the entity while this is on.',
  fields: {
    on: field.flag(false, 'Whether guards avoid it now.'),
    margin: field.amount(0, 'm', 'How far guards keep from its body.'),
  },
});

export const Arms = defineProperty({
  name: 'Arms',
  help: 'How a person with a `Brain` holds what the action `take` has picked up.',
  fields: {
    reach: field.amount(2.4, 'm', 'How far off a thing can be taken, handed over or dragged.'),
    strength: field.amount(40, 'kg', 'The heaviest prop that can be taken.'),
    up: field.number(0.7, 'How far above the feet a load is held.', { unit: 'm' }),
    ahead: field.number(0.36, 'How far in front it is held.', { unit: 'm' }),
    pitch: field.number(0, 'How far it is tipped back. A negative angle pours it out.', { unit: '°' }),
  },
});

export const InHand = defineProperty({
  name: 'InHand',
  help: "Where a load is now, on its way to where its holder's `Arms` want it.",
  inherited: false,
  fields: {
    up: field.number(0, "Above the holder's feet.", { unit: 'm' }),
    ahead: field.number(0, 'In front of the holder.', { unit: 'm' }),
    pitch: field.number(0, 'How far it is tipped back.', { unit: '°' }),
  },
});

export const Station = defineFlavor({
  name: 'Station',
  help: 'From a walker to itself, with its place in the line that `formLine` has laid out.',
  cardinality: 'many-to-one',
  fields: point,
});

export const PassesTo = defineFlavor({
  name: 'PassesTo',
  help: 'From each member of a line to the next.',
  cardinality: 'one-to-one',
  fields: {},
});
