import { NO_LINK } from '../../ecs/index.ts';
import { blameOf, causeBehind } from '../../rules/blame.ts';
import { mayUpdate, warnOfOverload } from '../../rules/budget.ts';
import { nameOf } from '../../rules/names.ts';
import { reportTouch } from '../../rules/react/contact.ts';
import { MAX_PROPS_AT_A_POINT } from '../../space/physics/crowding.ts';
import { Motion, Physics } from '../../space/physics/properties.ts';
import type { Game } from '../core/game.ts';
import { Carries } from '../core/possession.ts';
import { bearsAnything, bringLoadAlong } from '../core/support.ts';

/** Steps the rigid bodies, and turns their collisions into touches and `Impact` stimuli. */
export function stepProps(game: Game): void {
  const { world, space, rules } = game;
  const carries = world.links(Carries);
  const bearers = world.all(Motion).flatMap((prop) => (bearsAnything(world, prop) && space.bodies.of(prop)) || []);
  const impacts = game.rigidBodies.step({
    passes: (prop, other) => carries.origin(prop) === other,
    mayMove: (prop) => carries.firstTo(prop) !== NO_LINK || mayUpdate(game, prop),
    onJam: (prop) =>
      warnOfOverload(
        game,
        `${nameOf(world, prop)} is one of ${MAX_PROPS_AT_A_POINT} or more props in one spot, so they stay where they are.`,
      ),
  });
  for (const before of bearers) bringLoadAlong(world, space, before);
  for (const { entity, other, speed } of impacts) {
    // A carried prop is steered and not thrown, so its collisions do not count as impacts.
    if (carries.firstTo(entity) || carries.firstTo(other)) continue;
    reportTouch(game, entity, other, speed);
    if (!world.has(entity, Physics)) continue;
    game.stimulate(
      {
        stimulus: rules.types.Impact,
        receiver: entity,
        source: other,
        intensity: speed,
        via: 'knock',
        broadcast: true,
      },
      causeBehind(game, entity, blameOf(world, entity) || blameOf(world, other)),
    );
  }
}
