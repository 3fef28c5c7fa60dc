import { blameOf, causeBehind } from '../../rules/blame.ts';
import { strike } from '../../rules/react/contact.ts';
import { Physics } from '../../space/physics/properties.ts';
import type { Game } from '../game.ts';
import { Carries } from '../hands/properties.ts';

/** Steps the rigid bodies, and tells each of its knocks. */
export function stepProps(game: Game): void {
  const { world, book } = game;
  const carries = world.links(Carries);
  for (const { entity, other, speed } of game.rigidBodies.step((prop, other) => carries.origin(prop) === other)) {
    // A load is steered, not thrown: its bumps are no blows.
    if (carries.firstTo(entity) || carries.firstTo(other)) continue;
    strike(game, entity, other, speed);
    if (!world.has(entity, Physics)) continue;
    game.stimulate(
      { stimulus: book.types.Impact, receiver: entity, source: other, intensity: speed, via: 'knock', broadcast: true },
      causeBehind(game, entity, blameOf(world, entity) || blameOf(world, other)),
    );
  }
}

export function wakeDisturbedProps({ rigidBodies }: Game): void {
  rigidBodies.wakeDisturbed();
}
