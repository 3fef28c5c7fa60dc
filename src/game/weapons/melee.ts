import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { closestPointOnBody, type Body } from '../../space/collision/body.ts';
import { boxAround } from '../../space/math/box.ts';
import { cos } from '../../space/math/scalar.ts';
import { addScaled, distance, dot, mix, normalise, subtract, vec } from '../../space/math/vector.ts';
import { Walker } from '../core/character.ts';
import { eyesOf, gazeOf } from '../core/eyes.ts';

/** Degrees to either side of the gaze within which a blow still hits a person. */
const HALF_ARC = 35;

/**
 * What a melee blow would hit now: the nearest person in its arc, or else the entity straight ahead. Whatever is solid blocks it.
 */
export function findMeleeTarget(
  { world, space }: Stage,
  attacker: Entity,
  reach: number,
  spares?: (person: Entity) => boolean,
): Entity {
  const eyes = eyesOf(world, attacker);
  const gaze = gazeOf(world, attacker);
  const tip = addScaled(eyes, gaze, reach);
  const counts = (entity: Entity): boolean => entity !== attacker && !spares?.(entity);
  const isStruck = (body: Body): boolean => {
    const point = mix(
      closestPointOnBody(body, addScaled(eyes, gaze, distance(eyes, closestPointOnBody(body, eyes)))),
      body.middle,
      0.02,
    );
    const inArc =
      distance(eyes, closestPointOnBody(body, eyes)) <= reach &&
      dot(normalise(subtract(point, eyes)), gaze) >= cos(HALF_ARC);
    return (
      inArc && space.isClear(eyes, point, ({ solid, entity }) => solid && entity !== attacker && entity !== body.entity)
    );
  };
  const person = space.bodies
    .within(boxAround(eyes, vec(reach, reach, reach)))
    .filter((body) => counts(body.entity) && body.solid && world.has(body.entity, Walker) && isStruck(body))
    .toSorted((a, b) => distance(eyes, a.middle) - distance(eyes, b.middle))
    .at(0);
  if (person) return person.entity;
  // Bars let an arrow through, but they stop a blow as they stop a hand.
  const stops = ({ entity, solid, tangible }: Body): boolean =>
    counts(entity) ? solid || tangible : solid && !world.has(entity, Walker);
  const struck = space.bodies.of(space.ray(eyes, tip, stops)?.entity ?? NOBODY);
  return struck?.tangible && counts(struck.entity) ? struck.entity : NOBODY;
}
