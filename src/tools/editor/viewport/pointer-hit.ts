import type { EditorModel, LevelItem } from '../../../content/edit/editor-model.ts';
import { NOBODY } from '../../../ecs/index.ts';
import type { Body } from '../../../space/collision/body.ts';
import { centreOf } from '../../../space/math/box.ts';
import { addScaled, dot, subtract, type Vec } from '../../../space/math/vector.ts';
import type { Hit } from '../../../space/space.ts';
import type { Projection, ScreenPoint } from '../../drawing/projector.ts';

/** Distance in pixels within which the pointer picks a marker or a handle. */
export const PICK_RADIUS = 9;

/** The result of picking: what lies under the pointer. */
export interface PointerHit {
  readonly screenPoint: ScreenPoint;
  /** The origin and direction of the picking ray. */
  readonly from: Vec;
  readonly direction: Vec;
  /** The nearest entity, if it is in front of every surface. */
  readonly entity: LevelItem | undefined;
  readonly surface: PickedSurface | undefined;
  /** Where an item could be placed: on the surface, or on a solid body in front of it. */
  readonly support: Pick<Hit, 'point' | 'normal'> | undefined;
}

/** A face of a room or a solid that can be painted. */
export interface PickedSurface {
  /** A room or a solid. */
  readonly subject: LevelItem;
  /** The key that holds this face's material. */
  readonly side: 'floor' | 'walls' | 'ceiling' | 'material';
}

export const pixelsBetween = (a: ScreenPoint, b: ScreenPoint): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Whether the pointer is near enough to a point to pick it. */
export function isPointerAt({ projection, hit }: { projection: Projection; hit: PointerHit }, point: Vec): boolean {
  const screenPoint = projection.toScreen(point);
  return screenPoint !== undefined && pixelsBetween(screenPoint, hit.screenPoint) <= PICK_RADIUS;
}

/** The item that a click selects. For a room from a group, that is the group's placement. */
export function subjectAt(model: EditorModel, { entity, surface }: PointerHit): LevelItem | undefined {
  return entity ?? (surface && model.anchorOf(surface.subject));
}

export function centreOfSubject(model: EditorModel, subject: LevelItem | undefined): Vec | undefined {
  const bounds = subject && model.boundsOf(subject);
  return bounds && centreOf(bounds);
}

/** The bodies of the level's entities, except for those that another entity holds. */
export function placedBodies({ analysis }: EditorModel): Body[] {
  return [...analysis.entities.keys()].flatMap((entity) =>
    analysis.containerOf(entity) ? [] : (analysis.space.bodies.of(entity) ?? []),
  );
}

/** Casts a ray for the surface and the support point. `from` must be inside a room. */
export function raycastSurface(
  { analysis: { space } }: EditorModel,
  from: Vec,
  to: Vec,
): Pick<PointerHit, 'surface' | 'support'> {
  const hit = space.ray(from, to);
  const canSupport = ({ entity, solid, hull }: Body): boolean => solid && entity !== NOBODY && !hull?.contains(from);
  const room = hit && space.terrain.rooms.at(addScaled(hit.point, hit.normal, 0.01));
  const support = space.ray(from, to, canSupport);
  if (hit?.solid) return { support, surface: { subject: { set: 'solids', key: hit.solid.id }, side: 'material' } };
  if (!hit || !room) return { support, surface: undefined };
  const side = hit.normal.y > 0.5 ? 'floor' : hit.normal.y < -0.5 ? 'ceiling' : 'walls';
  return { support, surface: { subject: { set: 'rooms', key: room.id }, side } };
}

/** Intersects the picking ray with a plane. Returns undefined if it misses. */
export function pointerOnPlane(
  { from, direction: rayDirection }: PointerHit,
  point: Vec,
  normal: Vec,
): Vec | undefined {
  const metres = dot(subtract(point, from), normal) / dot(rayDirection, normal);
  return metres > 0 && metres < 2000 ? addScaled(from, rayDirection, metres) : undefined;
}

/** Distance in metres along a line, from `point`, to the line's closest approach to the picking ray. */
export function pointerAlongLine({ from, direction: rayDirection }: PointerHit, point: Vec, direction: Vec): number {
  const [slant, gap] = [dot(rayDirection, direction), subtract(from, point)];
  return (dot(gap, direction) - slant * dot(gap, rayDirection)) / Math.max(1e-6, 1 - slant * slant);
}
