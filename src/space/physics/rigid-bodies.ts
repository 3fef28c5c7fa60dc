import type * as cannon from 'cannon-es';
import { NOBODY, type Entity, type World } from '../../ecs/index.ts';
import type { BodyChange } from '../collision/bodies.ts';
import type { Body } from '../collision/body.ts';
import type { Hull } from '../collision/hull.ts';
import { expandBox } from '../math/box.ts';
import { invert, rotate } from '../math/quaternion.ts';
import { TICK } from '../math/time.ts';
import {
  ZERO,
  add,
  addScaled,
  clampLength,
  distance,
  dot,
  normalise,
  subtract,
  vec,
  type Vec,
} from '../math/vector.ts';
import { place } from '../placement.ts';
import type { Space } from '../space.ts';
import { COST } from '../work/work-meter.ts';
import { CannonWorld, SKIN, createCannonBody, fromCannon, poseCannonBody, toCannon } from './cannon-world.ts';
import { isJammed } from './crowding.ts';
import { SLEEP_SPEED, dampAndSleep, speedsOf } from './motion.ts';
import { Motion, Physics, Suspends, setPropVelocity, wake } from './properties.ts';

/** The speed limit for props, in m/s. */
const MAX_SPEED = 25;
/** The lowest closing speed, in m/s, at which a contact counts as an impact. */
const MIN_IMPACT = 0.8;
/** The distance in metres within which a moving body wakes a sleeping prop. */
const WAKE_MARGIN = 0.04;

/** The hardest contact between a prop and one other entity in a step. */
export interface Impact {
  readonly entity: Entity;
  /** `NOBODY` for the terrain. */
  readonly other: Entity;
  readonly point: Vec;
  readonly speed: number;
}

/** The game's decisions that a physics step asks for. */
export interface PhysicsCallbacks {
  /** Whether a prop goes through another entity, as a load does through its carrier. */
  readonly passes: (prop: Entity, other: Entity) => boolean;
  /** False once the tick has no work left. The prop then stays awake, and stands still for this tick. */
  readonly mayMove: (prop: Entity) => boolean;
  /** Called for each prop that is put to sleep because too many props overlap it. */
  readonly onJam: (prop: Entity) => void;
}

interface Prop {
  readonly body: Body;
  readonly hull: Hull;
  readonly rigid: cannon.Body;
}

/** Simulates the awake props with cannon-es. All of their lasting state is in `Position`, `Rotation` and `Motion`. */
export class RigidBodies {
  private readonly solver = new CannonWorld();
  private readonly staticBodies = new WeakMap<Hull, cannon.Body>();
  /**
   * Creating a cannon body is slow, so the last tick's is reused while a prop's shape, mass and friction are unchanged.
   */
  private lastProps = new Map<Entity, Prop>();

  constructor(
    private readonly world: World,
    private readonly space: Space,
  ) {}

  step({ passes, mayMove, onJam }: PhysicsCallbacks): Impact[] {
    const { world } = this;
    const awake = world.batch(world.all(Motion));
    speedsOf(awake).forEach((speed, index) => {
      const prop = awake.members[index];
      if (speed >= MIN_IMPACT && mayMove(prop)) this.wakeThoseInTheWay(prop, speed);
    });
    const props = this.gather(mayMove, onJam);
    if (props.size === 0) return [];

    const owners = new Map<cannon.Body, Entity>();
    const pairs: [cannon.Body, cannon.Body][] = [];
    for (const [entity, { body, rigid }] of props) {
      owners.set(rigid, entity);
      const collides = (other: Body): boolean =>
        props.has(other.entity)
          ? other.serial > body.serial || !body.solid
          : !passes(entity, other.entity) && other.entity !== entity;
      for (const obstacle of this.space.obstacles(expandBox(body.bounds, 2 * SKIN), collides)) {
        const other = props.get(obstacle.entity)?.rigid ?? this.staticBody(obstacle.hull);
        owners.set(other, obstacle.entity);
        pairs.push([rigid, other]);
      }
    }
    const rigids = [...props.values()].map(({ rigid }) => rigid);
    const hardest = new Map<string, Impact>();
    const report = (impact: Impact): void => {
      const key = `${impact.entity} ${impact.other}`;
      if (impact.speed > (hardest.get(key)?.speed ?? MIN_IMPACT)) hardest.set(key, impact);
    };
    for (const { bodies, point, speed } of this.solver.step(rigids, pairs)) {
      const [entity, other] = bodies.map((rigid) => owners.get(rigid) ?? NOBODY);
      if (entity !== NOBODY) report({ entity, other, point, speed });
      if (other !== NOBODY) report({ entity: other, other: entity, point, speed });
    }
    for (const prop of props.values()) {
      const stops = ({ entity, solid }: Body): boolean =>
        solid && !props.has(entity) && !passes(prop.body.entity, entity);
      const impact = this.stopAtWalls(prop, stops);
      if (impact) report(impact);
    }
    for (const prop of props.values()) this.writeBack(prop);
    dampAndSleep(world, [...props.keys()]);
    return [...hardest.values()];
  }

  /** Wakes the props whose support has moved or gone in these changes. */
  wakeDisturbed(changes: readonly BodyChange[], mayUpdate: (entity: Entity) => boolean): void {
    const { world } = this;
    const { bodies } = this.space;
    const disturbed: Entity[] = [];
    for (const { before, after } of changes) {
      // A prop at rest creeps a little as it settles, which must not keep its neighbours awake.
      const tolerance = after && world.has(after.entity, Physics) ? 2 * SLEEP_SPEED * TICK : 0;
      if (before && after && before.solid === after.solid && displacement(before, after) <= tolerance) continue;
      for (const body of [before, after]) {
        if (!body?.solid || !mayUpdate(body.entity)) continue;
        const floor = body.bounds.min.y + WAKE_MARGIN;
        const near = bodies
          .having(Physics)
          .within(expandBox(body.bounds, WAKE_MARGIN))
          .filter(({ bounds }) => bounds.max.y > floor);
        for (const { entity } of near) disturbed.push(entity);
      }
      if (after) disturbed.push(after.entity);
    }
    for (const entity of disturbed) wake(world, entity);
  }

  private wakeThoseInTheWay(entity: Entity, speed: number): void {
    const { world } = this;
    const { bodies } = this.space;
    const body = bodies.of(entity);
    if (!body) return;
    for (const near of bodies.within(expandBox(body.bounds, speed * TICK + WAKE_MARGIN))) wake(world, near.entity);
  }

  private gather(mayMove: PhysicsCallbacks['mayMove'], onJam: PhysicsCallbacks['onJam']): Map<Entity, Prop> {
    const { world } = this;
    const { bodies, terrain, budget } = this.space;
    const props = new Map<Entity, Prop>();
    for (const entity of world.all(Motion)) {
      const body = bodies.of(entity);
      // A prop outside every room is inside solid rock, so it is put to sleep.
      if (!body?.hull || !world.has(entity, Physics) || !this.space.roomOf(entity)) {
        world.remove(entity, Motion);
        continue;
      }
      // A hanging prop keeps its `Motion`, so it falls as soon as it is cut loose.
      if (world.links(Suspends).firstTo(entity)) {
        setPropVelocity(world, entity, ZERO, ZERO);
        continue;
      }
      if (!mayMove(entity)) continue;
      if (isJammed(bodies, body.middle)) {
        world.remove(entity, Motion);
        onJam(entity);
        continue;
      }
      // The pairs are paid for now, so that the props after this one wait if the solver will have too many.
      const near = expandBox(body.bounds, 2 * SKIN);
      budget.charge(
        COST.contactPair *
          (bodies.within(near).filter(({ solid }) => solid).length + terrain.blocksWithin(near).length),
      );
      const { hull } = body;
      const { mass, friction } = world.read(entity, Physics);
      const last = this.lastProps.get(entity);
      const isReusable =
        last?.hull.form === hull.form &&
        distance(last.hull.half, hull.half) === 0 &&
        last.rigid.mass === mass &&
        last.rigid.material?.friction === friction;
      const rigid = poseCannonBody(isReusable ? last.rigid : createCannonBody(hull, mass, friction), hull);
      const motion = world.read(entity, Motion);
      rigid.velocity.copy(toCannon(clampLength(vec(motion.x, motion.y, motion.z), MAX_SPEED)));
      rigid.angularVelocity.set(motion.spinX, motion.spinY, motion.spinZ);
      props.set(entity, { body, hull, rigid });
    }
    this.lastProps = props;
    return props;
  }

  private staticBody(hull: Hull): cannon.Body {
    let rigid = this.staticBodies.get(hull);
    if (!rigid) this.staticBodies.set(hull, (rigid = poseCannonBody(createCannonBody(hull, 0, 1), hull)));
    return rigid;
  }

  /** Prevents tunnelling: cannon-es lets a fast or small prop through a wall, so a ray follows each prop's centre. */
  private stopAtWalls({ body, hull, rigid }: Prop, stops: (body: Body) => boolean): Impact | undefined {
    const [position, velocity] = [fromCannon(rigid.position), fromCannon(rigid.velocity)];
    const travel = subtract(position, hull.centre);
    const margin = Math.min(hull.half.x, hull.half.y, hull.half.z) * 0.9;
    const hit = this.space.ray(hull.centre, addScaled(position, normalise(travel), margin), stops);
    // A prop that starts inside something is left to the solver, which pushes it out.
    if (!hit || hit.fraction === 0) return undefined;
    const speed = -dot(velocity, hit.normal);
    if (speed <= 0) return undefined;
    const free = Math.max(0, distance(hull.centre, hit.point) - margin);
    rigid.position.copy(toCannon(addScaled(hull.centre, normalise(travel), free)));
    rigid.velocity.copy(toCannon(addScaled(velocity, hit.normal, speed)));
    return { entity: body.entity, other: hit.entity, point: hit.point, speed };
  }

  private writeBack({ body, hull, rigid }: Prop): void {
    const { world } = this;
    const { entity } = body;
    const { x, y, z, w } = rigid.quaternion;
    const anchor = rotate(invert(hull.rotation), subtract(body.origin, hull.centre));
    place(world, entity, add(fromCannon(rigid.position), rotate({ x, y, z, w }, anchor)), { x, y, z, w });
    const { velocity, angularVelocity: spin } = rigid;
    world.setNumbers(entity, Motion, [velocity.x, velocity.y, velocity.z, spin.x, spin.y, spin.z]);
  }
}

function displacement(before: Body, after: Body): number {
  return Math.max(distance(before.bounds.min, after.bounds.min), distance(before.bounds.max, after.bounds.max));
}
