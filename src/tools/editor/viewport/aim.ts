import type { Model, Subject } from '../../../content/edit/model.ts';
import { NOBODY } from '../../../ecs/index.ts';
import type { Body } from '../../../space/collision/body.ts';
import { centreOf, holds } from '../../../space/math/box.ts';
import { addScaled, dot, subtract, type Vec } from '../../../space/math/vector.ts';
import type { Hit } from '../../../space/space.ts';
import type { Spot } from '../../drawing/lens.ts';

/** Pixels from a marker or a handle that count as on it. */
export const CLOSE = 9;

/** What lies under the pointer. */
export interface Aim {
  readonly spot: Spot;
  /** The line of sight through it. */
  readonly from: Vec;
  readonly way: Vec;
  /** The nearest entity, if it is before any surface. */
  readonly thing: Subject | undefined;
  readonly surface: Surface | undefined;
  /** Where something could be put: on the surface, or on a solid body before it. */
  readonly rest: Pick<Hit, 'point' | 'normal'> | undefined;
}

export interface Surface {
  /** A room or a solid. */
  readonly subject: Subject;
  /** Its key that says what this side is made of. */
  readonly side: 'floor' | 'walls' | 'ceiling' | 'material';
}

export const pixelsBetween = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);

/** What a click there means. A room that a place has brought stands for that place. */
export function subjectAt(model: Model, { thing, surface }: Aim): Subject | undefined {
  return thing ?? (surface && model.anchorOf(surface.subject));
}

export function middleOf(model: Model, subject: Subject | undefined): Vec | undefined {
  const bounds = subject && model.boundsOf(subject);
  return bounds && centreOf(bounds);
}

/** The bodies of the entities that the level has put somewhere. */
export function placedBodies({ survey }: Model): Body[] {
  return [...survey.entities.keys()].flatMap((entity) =>
    survey.holderOf(entity) ? [] : (survey.space.bodies.of(entity) ?? []),
  );
}

/** @param from In a room. */
export function surfaceAlong({ survey: { space } }: Model, from: Vec, to: Vec): Pick<Aim, 'surface' | 'rest'> {
  const hit = space.ray(from, to);
  const bears = ({ entity, solid, bounds }: Body): boolean => solid && entity !== NOBODY && !holds(bounds, from);
  const room = hit && space.terrain.rooms.at(addScaled(hit.point, hit.normal, 0.01));
  const rest = space.ray(from, to, bears);
  if (hit?.solid) return { rest, surface: { subject: { set: 'solids', key: hit.solid.id }, side: 'material' } };
  if (!hit || !room) return { rest, surface: undefined };
  const side = hit.normal.y > 0.5 ? 'floor' : hit.normal.y < -0.5 ? 'ceiling' : 'walls';
  return { rest, surface: { subject: { set: 'rooms', key: room.id }, side } };
}

/** Where the line of sight meets a plane; none if it never does. */
export function onPlane({ from, way }: Aim, point: Vec, normal: Vec): Vec | undefined {
  const metres = dot(subtract(point, from), normal) / dot(way, normal);
  return metres > 0 && metres < 2000 ? addScaled(from, way, metres) : undefined;
}

/** Metres along a line, from `point`, to where it comes closest to the line of sight. */
export function alongLine({ from, way }: Aim, point: Vec, direction: Vec): number {
  const [slant, gap] = [dot(way, direction), subtract(from, point)];
  return (dot(gap, direction) - slant * dot(gap, way)) / Math.max(1e-6, 1 - slant * slant);
}
