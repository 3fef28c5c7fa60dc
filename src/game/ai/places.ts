// How actions and operators measure and remember places.
import type { Entity, Flavor } from '../../ecs/index.ts';
import { writableFlavor } from '../../rules/language/effects.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';
import type { Stage } from '../../rules/stage.ts';
import { closestPointOnBody } from '../../space/collision/body.ts';
import { sizeOf } from '../../space/math/box.ts';
import { distance, flatDistance, type Vec } from '../../space/math/vector.ts';
import { positionOnLink } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { placeFieldsOf } from '../core/goal-arg.ts';

/** What a metre of height counts for, since another floor is further off than it looks. */
const HEIGHT_COST = 3;

/** A rough measure, in metres, of the walk between two places. */
export const effortBetween = (a: Vec, b: Vec): number => flatDistance(a, b) + HEIGHT_COST * Math.abs(a.y - b.y);

/** A flavor whose link from a walker to itself holds a place, which `{ "link": flavor }` then gives as a goal. */
export const placeFlavor: Arg<Flavor> = {
  ...writableFlavor,
  compile(written, site) {
    const flavor = writableFlavor.compile(written, site);
    return placeFieldsOf(flavor)
      ? flavor
      : site.fail('This flavor must hold a place, in the number fields x, y and z.');
  },
};

export function rememberPlace({ world }: Stage, walker: Entity, flavor: Flavor, { x, y, z }: Vec): void {
  world.links(flavor).removeFrom(walker);
  world.links(flavor).add(walker, walker, { x, y, z });
}

/** The places that all but this walker have stored in a flavor. */
export function placesOfOthers({ world }: Stage, walker: Entity, flavor: Flavor): Vec[] {
  const links = world.links(flavor);
  const fields = placeFieldsOf(flavor);
  return links
    .all()
    .flatMap((link) => (fields && links.source(link) !== walker ? [positionOnLink(links, link, fields)] : []));
}

/**
 * The point of an entity's body or region that is nearest to a place.
 * @param depth Cells that are shallower than this many metres do not count.
 */
export function nearestPointOf({ space }: Stage, entity: Entity, place: Vec, depth = 0): Vec | undefined {
  const region = space.fields.regionOf(entity);
  if (!region) {
    const body = space.bodies.of(entity);
    return body && sizeOf(body.bounds).y >= depth ? closestPointOnBody(body, place) : undefined;
  }
  space.budget.charge(COST.fieldCell * region.shapes.length);
  let nearest: Vec | undefined;
  for (const { box, point } of region.shapes) {
    const isDeep = box.max.y - box.min.y >= depth;
    if (isDeep && (!nearest || distance(point, place) < distance(nearest, place))) nearest = point;
  }
  return nearest;
}
