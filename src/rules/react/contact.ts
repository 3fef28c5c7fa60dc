import { NO_LINK, type Entity, type Link } from '../../ecs/index.ts';
import { closestPointOnBody, hullsOfBody, type Body } from '../../space/collision/body.ts';
import { Pooled } from '../../space/fields/properties.ts';
import { expandBox } from '../../space/math/box.ts';
import { atHeight, distance, length, subtract } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { COST } from '../../space/work/work-meter.ts';
import { mayUpdate } from '../budget.ts';
import * as arg from '../language/args.ts';
import { definePropagator } from '../language/vocabulary.ts';
import { contextOf, type Stage } from '../stage.ts';
import { takesStimulus } from './held-rules.ts';
import { findOccluderToBody } from './occlusion.ts';
import { Medium } from './properties.ts';
import {
  TOUCH_DISTANCE,
  isAheadOfFront,
  regionsTouching,
  touchedByRegion,
  type ReceiverTest,
  type Touched,
} from './regions.ts';
import type { Touch } from './rule.ts';
import { Firing, Touching, fireSource, sourceOfFiring, touchAwaitedBy } from './sources.ts';

function touches(a: Body, b: Body): boolean {
  if (a.hull && b.hull)
    return hullsOfBody(a).some((own) => hullsOfBody(b).some((other) => own.isWithin(TOUCH_DISTANCE, other)));
  const [point, other] = a.hull ? [b, a] : [a, b];
  return distance(closestPointOnBody(other, point.middle), point.middle) <= TOUCH_DISTANCE;
}

/**
 * The entities whose bodies touch the bearer's, with no occluder between them.
 * @param counts Where the bearer or the other is a region, only the entities that pass this are found.
 */
export function touchedBy(stage: Stage, bearer: Entity, counts: ReceiverTest = () => true): Touched[] {
  const { world, space } = stage;
  if (world.has(bearer, Pooled)) {
    const region = space.fields.regionOf(bearer);
    return region ? touchedByRegion(stage, region, counts) : [];
  }
  const body = space.bodies.of(bearer);
  if (!body) return [];
  const isOpen = (other: Body): boolean =>
    !findOccluderToBody(stage, body.middle, bearer, other, closestPointOnBody(other, body.middle));
  const near = space.bodies.within(expandBox(body.bounds, TOUCH_DISTANCE));
  space.budget.charge(COST.obstacle * near.length);
  const touched = near.filter(
    (other) => other !== body && !world.has(other.entity, Pooled) && touches(body, other) && isOpen(other),
  );
  return [...touched.map(({ entity, middle }) => ({ entity, at: middle })), ...regionsTouching(stage, body, counts)];
}

/** Whether an entity stands on another that it touches, or on a shelf inside the bounds of a piece of furniture. */
function standsOn(stage: Stage, entity: Entity, other: Entity): boolean {
  const { world, space } = stage;
  const [body, support] = [space.bodies.of(entity), space.bodies.of(other)];
  if (!body || !support || world.get(other, Medium.kind) !== '' || world.has(other, Pooled)) return false;
  const base = atHeight(body.middle, body.bounds.min.y);
  if (support.bounds.max.y < body.middle.y) return true;
  const isFurniture = support.solid && !world.has(other, Physics) && length(stage.velocityOf(other)) === 0;
  return isFurniture && distance(closestPointOnBody(support, base), base) <= TOUCH_DISTANCE;
}

const closingSpeed = (stage: Stage, a: Entity, b: Entity): number =>
  length(subtract(stage.velocityOf(a), stage.velocityOf(b)));

export const contactPropagator = definePropagator({
  name: 'contact',
  help: 'Reaches what the bearer touches or hits. `bySpeed` multiplies the intensity by their relative speed in m/s. With `minSpeed`, only a moving bearer counts. While `spareSupport` holds, what the bearer stands on is skipped, unless it is a `Medium`.',
  args: {
    bySpeed: arg.withDefault(arg.flag, false),
    minSpeed: arg.withDefault(arg.constant(0), 0),
    spareSupport: arg.withDefault(arg.boolean, false),
  },
  build({ bySpeed, minSpeed, spareSupport }) {
    const share: Touch['share'] = (stage, bearer, other, speed) => {
      if (speed < minSpeed || (spareSupport.evaluate(contextOf(stage, bearer)) && standsOn(stage, bearer, other)))
        return undefined;
      return bySpeed ? speed : 1;
    };
    return {
      extent: { kind: 'body' },
      touch: { needsSpeed: minSpeed > 0, share },
      reach(stage, bearer, _intensity, stimulus) {
        const counts: ReceiverTest = (entity) => takesStimulus(stage, entity, stimulus);
        return touchedBy(stage, bearer, counts).flatMap(({ entity, at }) => {
          const part = share(stage, bearer, entity, closingSpeed(stage, bearer, entity));
          return part === undefined || isAheadOfFront(stage, bearer, entity) ? [] : [{ entity, share: part, to: at }];
        });
      },
    };
  },
});

/** Reports a touch. If it is new, the bearer's sources that wait for one fire (S5). */
export function reportTouch(stage: Stage, bearer: Entity, other: Entity, speed: number): void {
  const touching = stage.world.links(Touching);
  if (touching.find(bearer, other) !== NO_LINK || !stage.world.exists(other)) return;
  for (const firing of stage.world.links(Firing).from(bearer)) {
    const source = sourceOfFiring(stage, firing);
    const touch = touchAwaitedBy(source);
    if (!source || !touch) continue;
    touching.add(bearer, other);
    const share = touch.share(stage, bearer, other, speed);
    if (share !== undefined) fireSource(stage, firing, source, () => [{ entity: other, share }]);
  }
}

interface TouchSource {
  readonly bearer: Entity;
  readonly needsSpeed: boolean;
}

const touchSources = new WeakMap<readonly Link[], readonly TouchSource[]>();

/** The sources that fire at each new touch. */
function touchSourcesOf(stage: Stage): readonly TouchSource[] {
  const firings = stage.world.links(Firing);
  const all = firings.all();
  let found = touchSources.get(all);
  if (!found) {
    found = all.flatMap((firing) => {
      const touch = touchAwaitedBy(sourceOfFiring(stage, firing));
      return touch ? [{ bearer: firings.source(firing), needsSpeed: touch.needsSpeed }] : [];
    });
    touchSources.set(all, found);
  }
  return found;
}

/** Finds the touches that no impact reported, and forgets those that have ended. */
export function trackTouches(stage: Stage): void {
  const { world } = stage;
  const touching = world.links(Touching);
  const touched = new Map<Entity, Set<Entity>>();
  for (const { bearer, needsSpeed } of touchSourcesOf(stage)) {
    if ((needsSpeed && length(stage.velocityOf(bearer)) === 0) || touched.has(bearer)) continue;
    // A bearer that the work budget postpones keeps the touches that it had.
    touched.set(
      bearer,
      new Set(
        mayUpdate(stage, bearer) ? touchedBy(stage, bearer).map(({ entity }) => entity) : touching.targets(bearer),
      ),
    );
  }
  for (const link of touching.all()) {
    if (!touched.get(touching.source(link))?.has(touching.destination(link))) touching.remove(link);
  }
  for (const [bearer, others] of touched) {
    for (const other of others) reportTouch(stage, bearer, other, closingSpeed(stage, bearer, other));
  }
}
