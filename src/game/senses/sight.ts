import { isType, type Entity, type World } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { boxAround, containsPoint } from '../../space/math/box.ts';
import { cos } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import {
  ZERO,
  atHeight,
  distance,
  dot,
  flatten,
  length,
  mix,
  normalise,
  raise,
  subtract,
  type Vec,
} from '../../space/math/vector.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Gait, Helpless, Walker } from '../core/character.ts';
import { eyesOf, gazeOf } from '../core/eyes.ts';
import { lightOn } from '../light/light-model.ts';
import { Light } from '../light/properties.ts';
import { raiseAlert } from './alert.ts';
import { Alert, Aware, Eyes, FIGHTING, Hostile } from './properties.ts';

/** Each watcher's sight is updated once in this many ticks, and the watchers are staggered. */
const TICKS_PER_LOOK = 4;
const WARY_RANGE_FACTOR = 1.15;
const CROUCHED_EXPOSURE = 0.75;
/** How visible a still character is, where a walking one is 1. */
const STILL_EXPOSURE = 0.85;

/** Whether two entities are foes. A `Hostile` link applies in both directions, so the attacked side fights back. */
export function isHostile(world: World, one: Entity, other: Entity): boolean {
  return one !== other && isAmong(world, other, foesOf(world, one));
}

function isAmong(world: World, entity: Entity, kinds: readonly Entity[]): boolean {
  return kinds.some((kind) => entity === kind || world.is(entity, kind));
}

/** The entities and types at the other end of each `Hostile` link that applies to an entity. */
function foesOf(world: World, one: Entity): Entity[] {
  const hostile = world.links(Hostile);
  const counts = (as: Entity): boolean => one === as || world.is(one, as);
  const foes: Entity[] = [];
  for (const link of hostile.all()) {
    if (counts(hostile.source(link))) foes.push(hostile.destination(link));
    if (counts(hostile.destination(link))) foes.push(hostile.source(link));
  }
  return foes;
}

/**
 * The transmittance of the clearest line from a watcher to a walker's middle, eyes or shins, or to the middle of any other
 * body. It is 0 if all are blocked, and under 1 in smoke.
 */
function lineOfSight({ world, space }: Stage, watcher: Entity, eyes: Vec, { entity, middle, origin }: Body): number {
  const points = world.has(entity, Walker)
    ? [middle, eyesOf(world, entity), mix(origin, middle, 0.3)]
    : [raise(middle, 0.05)];
  const stops = (body: Body): boolean => body.opaque && body.entity !== watcher && body.entity !== entity;
  let clearest = 0;
  for (const point of points) {
    if (clearest < 1 && space.isClear(eyes, point, stops))
      clearest = Math.max(clearest, space.fields.gases.transmittance(eyes, point));
  }
  // A flame is far brighter than what it lights, so it shows through smoke that hides all else.
  return clearest < 1 && world.get(entity, Light.on) ? Math.sqrt(clearest) : clearest;
}

/**
 * How clearly a watcher sees an entity now: 0 is not at all, 1 is at the edge of clear sight, and more is closer.
 * @param leastLight The entity counts as at least this well lit.
 * @param range Multiplies the range of clear sight, for a thing that is easier to see than a person.
 */
export function visibility(stage: Stage, watcher: Entity, subject: Entity, leastLight = 0, range = 1): number {
  const { world, space } = stage;
  space.budget.charge(COST.candidate);
  const body = space.bodies.of(subject);
  const eyes = eyesOf(world, watcher);
  if (!body || distance(eyes, body.middle) > world.get(watcher, Eyes.furthest)) return 0;
  space.budget.charge(COST.update);
  const sight = world.read(watcher, Eyes);
  // Measure at the watcher's eye height where possible, so that a crouching or very close subject cannot slip under a
  // cone.
  const towards = subtract(
    atHeight(body.middle, Math.max(body.middle.y, Math.min(eyes.y, body.bounds.max.y + 0.8))),
    eyes,
  );
  const metres = length(towards);
  const facing = dot(normalise(towards), gazeOf(world, watcher));
  const cone = facing >= cos(sight.keenAngle / 2) ? 1 : facing >= cos(sight.wideAngle / 2) ? sight.wideShare : 0;
  const clarity = cone === 0 && metres > sight.around * 1.5 ? 0 : lineOfSight(stage, watcher, eyes, body);
  if (clarity === 0) return 0;

  const light = Math.max(leastLight, lightOn(space, subject));
  const pace = length(flatten(stage.velocityOf(subject))) / world.get(subject, Walker.walk) || 0;
  const exposure =
    (STILL_EXPOSURE + (1 - STILL_EXPOSURE) * Math.min(3, pace)) *
    (world.get(subject, Gait.crouched) ? CROUCHED_EXPOSURE : 1);
  const rangeFactor = range * clarity * exposure * (world.get(watcher, Alert.wary) ? WARY_RANGE_FACTOR : 1);
  const coneRange = cone * (sight.dark + (sight.lit - sight.dark) * light);
  const clearRange = rangeFactor * Math.max(coneRange, sight.around * (0.45 + 0.55 * light * Math.min(1, pace)));
  if (metres <= clearRange) return 1 + (2.5 * (clearRange - metres)) / clearRange;
  // Beyond the range of clear sight, only a brightly lit subject is seen, and faintly.
  const faintRange = Math.min(sight.furthest, clearRange * (1 + (sight.furthest / sight.lit - 1) * light * light));
  return cone > 0 && metres < faintRange ? (0.5 * (faintRange - metres)) / (faintRange - clearRange) : 0;
}

/**
 * The foes within the watcher's range, oldest first. It searches by type and not by space, since a crowd has few foes.
 */
function foesNear(stage: Stage, watcher: Entity): Entity[] {
  const { world, space } = stage;
  const zone = boxAround(eyesOf(world, watcher), ZERO);
  const furthest = world.get(watcher, Eyes.furthest);
  const isNear = (body: Body | undefined): boolean => body !== undefined && containsPoint(zone, body.middle, furthest);
  const found = new Set<Entity>();
  for (const kind of foesOf(world, watcher)) {
    const members = isType(kind) ? stage.instances(kind) : [kind];
    space.budget.charge(COST.candidate * members.length);
    for (const each of members) if (isNear(space.bodies.of(each)) && world.has(each, Walker)) found.add(each);
  }
  return [...found].toSorted((a, b) => world.entities.serial(a) - world.entities.serial(b));
}

/** The sight system. Each watcher finds the foe that it sees most clearly, becomes `Aware` of it, and is alarmed. */
export function updateSight(stage: Stage): void {
  const { world, tick } = stage;
  const aware = world.links(Aware);
  for (const watcher of world.all(Alert)) {
    if ((tick + world.entities.serial(watcher)) % TICKS_PER_LOOK !== 0 || !stage.space.bodies.of(watcher)) continue;
    if (!mayUpdate(stage, watcher)) continue;
    for (const link of aware.from(watcher)) aware.set(link, Aware.inSight, false);
    if (!world.has(watcher, Eyes)) continue;
    const [clearest] = foesNear(stage, watcher)
      .filter((other) => other !== watcher && !world.has(other, Helpless))
      .map((subject) => ({ subject, seen: visibility(stage, watcher, subject) }))
      .filter(({ seen }) => seen > 0)
      .toSorted((a, b) => b.seen - a.seen);
    const place = clearest && stage.space.bodies.of(clearest.subject)?.origin;
    if (!place) continue;
    const { subject, seen } = clearest;
    aware.add(watcher, subject, { ...place, when: tick, inSight: true });
    const amount = seen * world.get(watcher, Eyes.quickness) * TICKS_PER_LOOK * TICK;
    raiseAlert(stage, watcher, { subject, place, amount, least: 0, most: FIGHTING });
  }
}
