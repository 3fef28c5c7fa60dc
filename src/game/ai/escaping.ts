// The actions that find a way out of danger.
import type { Entity } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { writableFlavor } from '../../rules/language/effects.ts';
import { defineAction, type ActionWord } from '../../rules/language/vocabulary.ts';
import type { Stage } from '../../rules/stage.ts';
import { boxAround, centreOf, sizeOf } from '../../space/math/box.ts';
import { forwardOf } from '../../space/math/quaternion.ts';
import { addScaled, atHeight, distance, heading, raise, vec, type Vec } from '../../space/math/vector.ts';
import { NavQuery } from '../../space/navigation/nav-query.ts';
import { positionOf, rotationOf } from '../../space/placement.ts';
import type { Room } from '../../space/terrain/room.ts';
import { COST } from '../../space/work/work-meter.ts';
import { goalArg } from '../core/goal-arg.ts';
import { Door } from '../movers/properties.ts';
import { compartmentAt, isInCompartment, roomAt } from './compartment.ts';
import { effortBetween, placeFlavor, placesOfOthers, rememberPlace } from './places.ts';
import { hasSearchBudget, navAgentOf, searchPath } from './planning.ts';
import { lengthOfPath, pointAlong } from './polyline.ts';

/** A refuge is looked for in the rooms within this many metres, and on rings round the walker. */
const REFUGE_RANGE = 30;
const RING_RADII = [2.5, 5, 9];
const RING_YAWS = [0, 45, 90, 135, 180, 225, 270, 315];
const MAX_ROOMS = 24;
/** A room that is narrower than this many metres is a passage, in which nobody should stand. */
const MIN_ROOM_WIDTH = 1.8;
const MAX_SEARCHES = 6;
/** The parts of a refuge's score, each as metres of distance from the danger. */
const OUTSIDE_BONUS = 8;

const SMOKE_PENALTY = 20;
const CROWD_PENALTY = 6;

const COST_PER_METRE = 0.35;
/** The open air is worth this share of the distance that the walker wants. */
const SKY_SHARE = 0.6;
/** The way to a refuge keeps this many metres from the danger, unless the walker is nearer already. */
const CLEARANCE = 2.5;
/** Metres from a door at which a walker stands to shut it, clear of its swing. */
const DOOR_STAND_OFF = 1.6;

function refugesNear(stage: Stage, walker: Entity, feet: Vec): Vec[] {
  const { space } = stage;
  const middles = space.terrain.rooms
    .intersecting(boxAround(feet, vec(REFUGE_RANGE, REFUGE_RANGE, REFUGE_RANGE)))
    .filter(({ bounds }) => Math.min(sizeOf(bounds).x, sizeOf(bounds).z) >= MIN_ROOM_WIDTH)
    .map(({ bounds, sky }) => ({ sky, middle: atHeight(centreOf(bounds), bounds.min.y) }))
    .toSorted((a, b) => effortBetween(a.middle, feet) - effortBetween(b.middle, feet))
    .filter(({ sky }, index) => index < (sky ? 3 * MAX_ROOMS : MAX_ROOMS))
    .map(({ middle }) => middle);
  const rings = (centre: Vec, radii: number[]): Vec[] =>
    radii.flatMap((radius) => RING_YAWS.map((yaw) => addScaled(centre, heading(yaw), radius)));
  const points = [
    feet,
    ...middles.flatMap((middle) => [middle, ...rings(middle, [1.4]).slice(0, 3)]),
    ...rings(feet, RING_RADII),
  ];
  space.budget.charge(COST.pathNode * points.length);
  const query = new NavQuery(space, navAgentOf(stage, walker));
  return space.budget.unmetered(() =>
    points.flatMap((point) => {
      const floor = query.locate(point);
      return floor?.polygon.cost === 1 ? [floor.at] : [];
    }),
  );
}

function keepsClear(way: readonly Vec[], danger: Vec): boolean {
  const least = Math.min(CLEARANCE, distance(way[0], danger) - 0.3);
  const total = lengthOfPath(way);
  for (let metres = 0; metres < total; metres++) if (distance(pointAlong(way, metres), danger) < least) return false;
  return true;
}

const pickRefuge = defineAction({
  name: 'pickRefuge',
  help: 'Finds a safe place that the walker can reach, and stores it in `spot`. It prefers one that is `far` metres from the danger, beyond its doors, out of doors, and clear of smoke and of every `Hazard`.',
  args: { from: goalArg, spot: placeFlavor, far: arg.withDefault(arg.constant(1, REFUGE_RANGE), 12) },
  build:
    ({ from, spot, far }) =>
    (context) => {
      const { stage, self } = context;
      const { world, space } = stage;
      const danger = from(context);
      if (!danger) return 'failed';
      if (!hasSearchBudget(stage)) return 'running';
      const feet = positionOf(world, self);
      const compartment = compartmentAt(stage, danger);
      const taken = placesOfOthers(stage, self, spot);
      const scoreOf = (place: Vec): number =>
        Math.min(far, distance(place, danger)) -
        COST_PER_METRE * effortBetween(place, feet) +
        (isInCompartment(stage, compartment, place) ? 0 : OUTSIDE_BONUS) +
        (roomAt(stage, place)?.sky ? SKY_SHARE * far : 0) -
        SMOKE_PENALTY * (1 - space.fields.gases.transmittance(raise(place, 1), raise(place, 1.8))) -
        (taken.some((other) => distance(other, place) < 1) ? CROWD_PENALTY : 0);
      const ranked = refugesNear(stage, self, feet)
        .map((place) => ({ place, score: scoreOf(place) }))
        .toSorted((a, b) => b.score - a.score);
      // One failure rules out a whole compartment, so that the searches are not all spent on one locked room.
      const shutOff = new Set<Room | undefined>();
      let refuge: Vec | undefined;
      let searches = 0;
      for (const { place } of ranked) {
        if (shutOff.has(roomAt(stage, place))) continue;
        if (++searches > MAX_SEARCHES) break;
        const path = searchPath(stage, self, feet, { goal: place, within: 0.3, height: 1, partway: false });
        if (path.outcome !== 'complete') {
          const beyond = compartmentAt(stage, place);
          if (!isInCompartment(stage, beyond, feet)) for (const room of beyond.rooms) shutOff.add(room);
          continue;
        }
        const isSafe = keepsClear([feet, ...path.corners], danger);
        if (isSafe || !refuge) refuge = place;
        if (isSafe) break;
      }
      if (!refuge) return 'failed';
      rememberPlace(stage, self, spot, refuge);
      return 'done';
    },
});

const pickExit = defineAction({
  name: 'pickExit',
  help: 'Links the walker by `flavor` to the nearest door, `within` so many metres, that leads out of the rooms round `from` and stands open. It stores a place just outside that door in `spot`. A door that another has picked is passed over.',
  args: { from: goalArg, flavor: writableFlavor, spot: placeFlavor, within: arg.withDefault(arg.constant(0), 12) },
  build:
    ({ from, flavor, spot, within }) =>
    (context) => {
      const { stage, self } = context;
      const { world } = stage;
      const links = world.links(flavor);
      const danger = from(context);
      links.removeFrom(self);
      if (!danger) return 'failed';
      const feet = positionOf(world, self);
      const compartment = compartmentAt(stage, danger);
      const isInside = isInCompartment(stage, compartment, feet);
      const exit = [...compartment.doors]
        .filter((door) => world.get(door, Door.byHand) && !links.firstTo(door))
        // A walker who is inside opens a shut door to leave, and so has that one to shut.
        .filter((door) => isInside || world.get(door, Door.open) > 0)
        .flatMap((door) =>
          [DOOR_STAND_OFF, -DOOR_STAND_OFF].map((metres) => ({
            door,
            place: addScaled(positionOf(world, door), forwardOf(rotationOf(world, door)), metres),
          })),
        )
        .filter(({ place }) => distance(place, feet) <= within && roomAt(stage, place))
        .filter(({ place }) => !isInCompartment(stage, compartment, place))
        .toSorted((a, b) => distance(a.place, feet) - distance(b.place, feet))
        .at(0);
      if (!exit) return 'failed';
      links.add(self, exit.door);
      rememberPlace(stage, self, spot, exit.place);
      return 'done';
    },
});

export const ESCAPING_ACTIONS: readonly ActionWord[] = [pickRefuge, pickExit];
