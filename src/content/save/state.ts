import { Id, Misfit, NOBODY, World, loadState, type Field, type SavedState, type Value } from '../../ecs/index.ts';
import type { Simulation } from '../../game/simulation.ts';
import { Globals, Variable, globalsOf } from '../../rules/globals.ts';
import { reconcileSources } from '../../rules/react/sources.ts';
import { Motion, Physics } from '../../space/physics/properties.ts';
import { Offset, Position, Rotation, Scale, Shape } from '../../space/placement.ts';
import { SaveError } from './save-error.ts';

export type { SavedState };

/** All that the solver of rigid bodies reads. It throws on what is not a number. */
const BODILY = [Position, Rotation, Scale, Shape, Offset, Motion, Physics];

/** Puts a game where a save of its level stood. If that throws a `SaveError`, the game is as it was. */
export function resume(game: Simulation, state: SavedState): void {
  const { declarations, origin } = game.level;
  const world = new World(declarations);
  world.restore(origin.root);
  const variables = world.all(Variable).map((each) => [world.get(each, Id.text), world.read(each, Variable)] as const);
  try {
    loadState(world, state);
    checkSanity(world);
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    throw new SaveError(`This save does not fit this Lampblack: ${error.message}. It may come from a newer one.`);
  }
  // The stock library may have gained variables and sources since.
  for (const [id, first] of variables) if (!world.named(id)) world.add(world.create(NOBODY, id), Variable, first);
  game.restore(world.snapshot());
  for (const entity of game.instances(game.book.types.Object)) reconcileSources(game, entity);
}

function checkSanity(world: World): void {
  if (!Number.isSafeInteger(world.get(globalsOf(world), Globals.tick)) || !world.has(globalsOf(world), Globals))
    throw new Misfit('it does not say what time it is');
  for (const property of BODILY) {
    // Play may carry a value a little past what a level can write.
    const isSane = (value: Value, { max = Infinity }: Field): boolean =>
      typeof value !== 'number' || (Number.isFinite(value) && Math.abs(value) <= 10 * max);
    if (!world.all(property).every((each) => property.fields.every((field) => isSane(world.get(each, field), field))))
      throw new Misfit(`something in it has an impossible ${property.name}`);
  }
}
