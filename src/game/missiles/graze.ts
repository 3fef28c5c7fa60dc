// What a missile passes close over, such as a flame. Its receptrons for `Grazed` decide what matters.
import type { Entity } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { receptronsFor } from '../../rules/react/held-rules.ts';
import { findOccluder } from '../../rules/react/occlusion.ts';
import { dryRunDelivery } from '../../rules/react/reactor.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { Hull } from '../../space/collision/hull.ts';
import { Pooled } from '../../space/fields/properties.ts';
import { boundsOf, expandBox } from '../../space/math/box.ts';
import { raise, type Vec } from '../../space/math/vector.ts';

/** A missile grazes what is this many metres beside it. */
const GRAZE_MARGIN = 0.08;
/** It also grazes what is up to this many metres below it, because a flame stands above its fuel. */
const GRAZE_DEPTH = 0.5;

/** Whether one of the missile's receptrons would take `Grazed` from the entity. */
export function takesGraze(stage: Stage, missile: Entity, source: Entity): boolean {
  return dryRunDelivery(stage, { stimulus: stage.rules.types.Grazed, receiver: missile, source, intensity: 1 }).taken;
}

function passesOver({ bounds }: Body, from: Vec, to: Vec): boolean {
  const { min, max } = expandBox(bounds, GRAZE_MARGIN);
  // A candle's flame is lower than a brazier's.
  const height = Math.min(GRAZE_DEPTH, Math.max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z));
  return Hull.ofBox({ min, max: raise(max, height) }).ray(from, to) !== undefined;
}

/** Sends the missile `Grazed` from each body, pool and cloud that it passes in one tick's flight. */
export function grazeAlong(stage: Stage, missile: Entity, shooter: Entity, from: Vec, to: Vec): void {
  const { world, space, rules } = stage;
  if (receptronsFor(stage, missile, rules.types.Grazed).length === 0) return;
  const zone = expandBox(boundsOf([from, to, raise(from, -GRAZE_DEPTH), raise(to, -GRAZE_DEPTH)]), GRAZE_MARGIN);
  const matters = (entity: Entity): boolean =>
    entity !== missile && entity !== shooter && takesGraze(stage, missile, entity);
  const isOpen = (point: Vec, entity: Entity): boolean => !findOccluder(stage, from, point, [entity]);
  const bodies = space.bodies
    .within(zone)
    .filter(
      (body) =>
        !world.has(body.entity, Pooled) &&
        matters(body.entity) &&
        passesOver(body, from, to) &&
        isOpen(body.middle, body.entity),
    );
  const regions = space.fields
    .regionsWithin(zone)
    .filter((region) => matters(region.group.owner) && space.fields.shapesWithin(region, zone).length > 0);
  for (const source of [...bodies.map(({ entity }) => entity), ...regions.map(({ group }) => group.owner)]) {
    stage.stimulate(
      { stimulus: rules.types.Grazed, receiver: missile, source, intensity: 1, via: 'missile' },
      causeBehind(stage, missile, shooter),
    );
  }
}
