import * as cannon from 'cannon-es';
import type { Hull } from '../collision/hull.ts';
import { CUBE } from '../collision/polyhedra.ts';
import { GRAVITY, TICK } from '../math/time.ts';
import { multiply, vec, type Vec } from '../math/vector.ts';

/**
 * The contact skin in metres. Props are this much larger and their contacts are moved back, so a resting stack keeps
 * its contacts.
 */
export const SKIN = 0.005;

export const toCannon = ({ x, y, z }: Vec): cannon.Vec3 => new cannon.Vec3(x, y, z);

/** Copies to a `Vec`. Passing a cannon vector to our vector functions would make them polymorphic, and slow. */
export const fromCannon = ({ x, y, z }: cannon.Vec3): Vec => vec(x, y, z);

export interface Contact {
  readonly bodies: readonly [cannon.Body, cannon.Body];
  readonly point: Vec;
  /** The closing speed of the bodies before the step, in m/s. */
  readonly speed: number;
}

/**
 * A broad phase that returns the pairs which the caller found in our grid. The cannon world holds only moving bodies.
 */
class GivenPairs extends cannon.Broadphase {
  pairs: readonly (readonly [cannon.Body, cannon.Body])[] = [];

  override collisionPairs(_world: cannon.World, firsts: cannon.Body[], seconds: cannon.Body[]): void {
    for (const [first, second] of this.pairs) {
      firsts.push(first);
      seconds.push(second);
    }
  }
}

class SkinnedNarrowphase extends cannon.Narrowphase {
  found: Contact[] = [];

  override getContacts(...args: Parameters<cannon.Narrowphase['getContacts']>): void {
    super.getContacts(...args);
    this.found = this.result.map((contact) => {
      const { bi, bj, ni, ri, rj } = contact;
      if (bi.mass > 0) ri.addScaledVector(-SKIN, ni, ri);
      if (bj.mass > 0) rj.addScaledVector(SKIN, ni, rj);
      return {
        bodies: [bi, bj],
        point: fromCannon(bi.position.vadd(ri)),
        speed: contact.getImpactVelocityAlongNormal(),
      };
    });
  }
}

/**
 * A stub collision matrix. The real one is quadratic in the bodies, and serves only `collide` events, which we do not
 * use.
 */
class NoMatrix extends cannon.ArrayCollisionMatrix {
  override get(): number {
    return 1;
  }
  override set(): void {}
  override reset(): void {}
  override setNumObjects(): void {}
}

/** A stub overlap keeper. The real one searches a sorted list for each contact, and also serves only events. */
const NO_OVERLAPS = { set(): void {}, tick(): void {} };

/**
 * Wraps cannon-es as a stateless solver: every step gets its bodies and pairs anew, in a fixed order. A restored world
 * therefore steps exactly like the original.
 */
export class CannonWorld {
  private readonly broadphase = new GivenPairs();
  private readonly world: cannon.World;
  private readonly narrowphase: SkinnedNarrowphase;

  constructor() {
    const solver = new cannon.GSSolver();
    solver.iterations = 20;
    this.world = new cannon.World({
      solver,
      broadphase: this.broadphase,
      gravity: new cannon.Vec3(0, -GRAVITY, 0),
      // cannon-es bounds friction by a force where its solver expects an impulse, at each of four corners.
      frictionGravity: new cannon.Vec3(0, (GRAVITY * TICK) / 4, 0),
    });
    this.world.narrowphase = this.narrowphase = new SkinnedNarrowphase(this.world);
    this.world.collisionMatrix = this.world.collisionMatrixPrevious = new NoMatrix();
    Object.assign(this.world.bodyOverlapKeeper, NO_OVERLAPS);
    Object.assign(this.world.shapeOverlapKeeper, NO_OVERLAPS);
    Object.assign(this.world.defaultContactMaterial, { contactEquationStiffness: 1e8, restitution: 0 });
  }

  step(moving: cannon.Body[], pairs: GivenPairs['pairs']): Contact[] {
    this.world.bodies = moving;
    this.broadphase.pairs = pairs;
    // With more arguments, `step` reads the clock.
    this.world.step(TICK);
    return this.narrowphase.found;
  }
}

/** Creates a body at the origin with no rotation, because cannon-es computes inertia from a new body's bounds. */
export function createCannonBody({ form, half }: Hull, mass: number, friction: number): cannon.Body {
  const skin = mass > 0 ? SKIN : 0;
  const size = new cannon.Vec3(half.x + skin, half.y + skin, half.z + skin);
  const shape =
    form === CUBE
      ? new cannon.Box(size)
      : new cannon.ConvexPolyhedron({
          vertices: form.vertices.map((corner) => toCannon(multiply(corner, size))),
          faces: form.faces.map((face) => [...face]),
        });
  // Damping is off, because cannon-es computes it with Math.pow, which differs between JavaScript engines.
  const material = new cannon.Material({ friction });
  return new cannon.Body({ mass, shape, material, linearDamping: 0, angularDamping: 0 });
}

export function poseCannonBody(body: cannon.Body, { centre, rotation }: Hull): cannon.Body {
  body.position.set(centre.x, centre.y, centre.z);
  body.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  body.updateInertiaWorld();
  body.aabbNeedsUpdate = true;
  return body;
}
