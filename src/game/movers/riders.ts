import type { Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { hullsOfBody, rayOnBody, type Body } from '../../space/collision/body.ts';
import { EPSILON, expandBox } from '../../space/math/box.ts';
import type { RigidMotion } from '../../space/math/rigid-motion.ts';
import { atHeight, raise } from '../../space/math/vector.ts';
import { Motion, Physics, Suspends } from '../../space/physics/properties.ts';
import { Walker } from '../core/character.ts';
import { Carries, isCarried } from '../core/possession.ts';
import { liesLoose, thingsBorneBy } from '../core/support.ts';
import { walkersOn } from '../locomotion/riding.ts';
import { exitsFrom } from './exits.ts';

/** The gap in metres across which a prop still touches its bearer. */
const CONTACT_GAP = 0.03;
/** A prop in the air this many metres above a bearer moves with it, so that what a rider drops lands at its feet. */
const AIRBORNE_REACH = 1.6;
/** The vertical speed in m/s above which a prop is in the air. */
const AIRBORNE_SPEED = 0.1;
/** The smallest y component of the normal of a surface that carries a prop. It allows slopes up to 45°. */
const MIN_BEARING_NORMAL_Y = 0.7;

export interface Rider {
  /** The rider's body before the move. */
  readonly body: Body;
  readonly bearer: Entity;
  /** A `fixed` rider is part of the mover. A `loose` one is left behind if it meets an obstacle. */
  readonly kind: 'walker' | 'loose' | 'fixed';
}

/**
 * All that a mover carries: its riders, and the riders of those. Each comes after its bearer.
 * @param mover The mover's body before `motion`.
 */
export function findRiders(stage: Stage, mover: Body, motion: RigidMotion): Rider[] {
  const { world, space } = stage;
  const riders: Rider[] = [];
  const bearers = new Map([[mover.entity, mover]]);
  for (const bearer of bearers.values()) {
    const board = (entity: Entity, kind: Rider['kind']): void => {
      const body = bearers.has(entity) ? undefined : space.bodies.of(entity);
      if (!body) return;
      bearers.set(entity, body);
      riders.push({ body, bearer: bearer.entity, kind });
    };
    for (const walker of walkersOn(world, bearer.entity)) board(walker, 'walker');
    for (const thing of thingsBorneBy(world, bearer.entity)) board(thing, liesLoose(world, thing) ? 'loose' : 'fixed');
    if (world.has(bearer.entity, Walker)) board(world.links(Carries).target(bearer.entity), 'loose');
    else if (bearer.solid) {
      const { min, max } = expandBox(bearer.bounds, CONTACT_GAP);
      for (const prop of space.bodies.having(Physics).within({ min, max: raise(max, AIRBORNE_REACH) })) {
        if (!bearers.has(prop.entity) && isPropOn(stage, prop, bearer, mover.entity, motion))
          board(prop.entity, 'loose');
      }
    }
  }
  return riders;
}

/** A prop that lies partly on other ground goes with whichever is under its middle, unless the bearer lifts it. */
function isPropOn(stage: Stage, prop: Body, bearer: Body, mover: Entity, motion: RigidMotion): boolean {
  const { world, space } = stage;
  const { entity, hull, middle, bounds } = prop;
  if (!hull || isCarried(stage, entity) || world.links(Suspends).firstTo(entity)) return false;
  const reach = Math.abs(world.get(entity, Motion.y)) > AIRBORNE_SPEED ? AIRBORNE_REACH : 2 * CONTACT_GAP;
  const below = atHeight(middle, bounds.min.y - reach);
  const under = rayOnBody(bearer, middle, below);
  const touches = (): boolean =>
    hullsOfBody(bearer).some(
      (part) => part.isWithin(CONTACT_GAP, hull) && exitsFrom(part, hull)[0].normal.y >= MIN_BEARING_NORMAL_Y,
    );
  if (under ? under.fraction === 0 || under.normal.y < MIN_BEARING_NORMAL_Y : !touches()) return false;
  const isOtherGround = (body: Body): boolean => body.solid && ![entity, bearer.entity, mover].includes(body.entity);
  const ground = space.ray(middle, below, isOtherGround);
  if (!ground) return true;
  return under ? under.fraction <= ground.fraction + EPSILON : motion.move(middle).y > middle.y + EPSILON;
}
