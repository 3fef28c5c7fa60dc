import { NOBODY, type Entity } from '../../ecs/index.ts';
import { receptronsFor } from '../../rules/react/held-rules.ts';
import { dryRunDelivery } from '../../rules/react/reactor.ts';
import type { Stage } from '../../rules/stage.ts';
import { closestPointOnBody, type Body } from '../../space/collision/body.ts';
import { boxAround, containsPoint, volumeOf } from '../../space/math/box.ts';
import { addScaled, atHeight, distance, dot, mix, subtract, vec } from '../../space/math/vector.ts';
import { positionOf } from '../../space/placement.ts';
import { eyesOf, gazeOf } from '../core/eyes.ts';
import { Carries, Wears, Wields } from '../core/possession.ts';
import { isPortable } from '../props/portable.ts';
import { Focus, Hands } from './properties.ts';

/** Distance in metres from the line of sight within which a small entity counts as looked at. */
const AIM_TOLERANCE = 0.18;
/** An entity counts as lying inside another if it has less than this fraction of the other's volume. */
const MAX_COVERED_SHARE = 0.25;

/**
 * Whether the receiver has a `UseWith` receptron that would run for the equipped item. If so, `use` applies the item.
 */
export function takesHeldItem(stage: Stage, user: Entity, receiver: Entity): boolean {
  const source = stage.world.links(Wields).target(user);
  return (
    source !== NOBODY &&
    dryRunDelivery(stage, { stimulus: stage.rules.types.UseWith, receiver, source, intensity: 1 }).taken
  );
}

/** What `use` would act on. A thing that can only be lifted never wins over one that has a use, such as loot or a lever. */
export function findUseTarget(stage: Stage, user: Entity): Entity {
  const hasUse = (entity: Entity): boolean =>
    entity !== user &&
    (receptronsFor(stage, entity, stage.rules.types.Use).length > 0 || takesHeldItem(stage, user, entity));
  return findLookedAt(stage, user, hasUse) || findLookedAt(stage, user, (entity) => isPortable(stage.world, entity));
}

/** The usable entity that the user looks at, within reach and with nothing in between. */
function findLookedAt({ world, space }: Stage, user: Entity, isUsable: (entity: Entity) => boolean): Entity {
  const eyes = eyesOf(world, user);
  const gaze = gazeOf(world, user);
  const reach = world.get(user, Hands.reach);
  const stops = ({ entity, solid, tangible }: Body): boolean =>
    entity !== user && (solid || (tangible && isUsable(entity)));
  const direct = space.ray(eyes, addScaled(eyes, gaze, reach), stops)?.entity ?? NOBODY;
  const hitUsable = direct !== NOBODY && isUsable(direct);

  // A coin on a crate must win over the crate, so a near miss counts if it is no further than what was hit.
  let best = hitUsable ? direct : NOBODY;
  let smallestMiss = AIM_TOLERANCE;
  // An entity that is not solid, such as a fallen guard, loses only to smaller ones inside its bounds, such as a key.
  const hit = space.bodies.of(direct);
  const cover = hitUsable && !hit?.solid ? hit?.bounds : undefined;
  for (const body of space.bodies.within(boxAround(eyes, vec(reach, reach, reach)))) {
    if ((hitUsable && body.solid) || (body.hull && !body.tangible) || !isUsable(body.entity)) continue;
    if (cover && !(containsPoint(cover, body.middle) && volumeOf(body.bounds) < volumeOf(cover) * MAX_COVERED_SHARE))
      continue;
    // A purse hangs within its wearer's body, which hides it only from the far side.
    const wearer = world.links(Wears).origin(body.entity);
    const exposed =
      wearer !== NOBODY &&
      distance(eyes, body.middle) < distance(eyes, atHeight(positionOf(world, wearer), body.middle.y));
    const occludes = ({ entity, solid }: Body): boolean =>
      solid && entity !== user && entity !== body.entity && !(exposed && entity === wearer);
    const onLine = addScaled(eyes, gaze, Math.max(0, dot(subtract(body.middle, eyes), gaze)));
    const nearest = mix(closestPointOnBody(body, onLine), body.middle, 0.02);
    const miss = distance(nearest, onLine);
    if (miss >= (hitUsable ? smallestMiss / 2 : smallestMiss) || distance(eyes, nearest) > reach) continue;
    if (space.ray(eyes, nearest, occludes)) continue;
    [best, smallestMiss] = [body.entity, miss];
  }
  return best;
}

/** Points the player's `Focus` link at what `use` would act on. */
export function updateFocus(stage: Stage): void {
  const { world, player } = stage;
  if (!world.has(player, Hands)) return;
  const focus = world.links(Focus);
  const target = world.links(Carries).firstFrom(player) ? NOBODY : findUseTarget(stage, player);
  if (target === NOBODY) focus.removeFrom(player);
  else if (focus.target(player) !== target) focus.add(player, target);
}
