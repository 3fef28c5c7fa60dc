// What a press of `use` does. A portable thing that has a use of its own is used by a tap, and lifted by a longer press.
import { NOBODY, NO_LINK, type Entity } from '../../ecs/index.ts';
import { dryRunDelivery } from '../../rules/react/reactor.ts';
import type { Stage } from '../../rules/stage.ts';
import { toTicks } from '../../space/math/time.ts';
import { Helpless } from '../core/character.ts';
import { Wields } from '../core/possession.ts';
import { isDown } from '../player/steer-player.ts';
import { isPortable } from '../props/portable.ts';
import { brace } from '../weapons/tools.ts';
import { pickUp } from './carrying.ts';
import { findUseTarget, takesHeldItem } from './focus.ts';
import { Grasps } from './properties.ts';

const TICKS_TO_LIFT = toTicks(0.35);

function sendUse(stage: Stage, user: Entity, receiver: Entity): void {
  stage.stimulate({ stimulus: stage.rules.types.Use, receiver, source: user, intensity: 1, via: 'hand' });
}

export function beginUse(stage: Stage, user: Entity): void {
  const { world, rules } = stage;
  const receiver = findUseTarget(stage, user);
  if (receiver === NOBODY) return brace(stage, user);
  if (takesHeldItem(stage, user, receiver)) {
    const source = world.links(Wields).target(user);
    stage.stimulate({ stimulus: rules.types.UseWith, receiver, source, intensity: 1, via: 'hand' });
  } else if (!isPortable(world, receiver)) sendUse(stage, user, receiver);
  else if (dryRunDelivery(stage, { stimulus: rules.types.Use, receiver, source: user, intensity: 1 }).taken)
    world.links(Grasps).add(user, receiver, { began: stage.tick });
  else {
    sendUse(stage, user, receiver);
    pickUp(stage, user, receiver);
  }
}

/** Decides whether a press on a portable thing was a tap or a hold. */
export function updateGrasp(stage: Stage, user: Entity): void {
  const { world } = stage;
  const grasps = world.links(Grasps);
  const link = grasps.firstFrom(user);
  if (link === NO_LINK) return;
  const thing = grasps.destination(link);
  const isHeld = isDown(world, user, 'use');
  if (isHeld && stage.tick - grasps.get(link, Grasps.began) < TICKS_TO_LIFT) return;
  grasps.remove(link);
  if (world.has(user, Helpless)) return;
  if (isHeld) pickUp(stage, user, thing);
  else sendUse(stage, user, thing);
}
