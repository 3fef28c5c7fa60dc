import manifest from '../../../package.json' with { type: 'json' };
import { Id, NOBODY, SaveMismatchError, UnknownNameError, World, loadState, saveState } from '../../ecs/index.ts';
import type { Field, FieldCell, SavedState as SavedWorld, Value } from '../../ecs/index.ts';
import type { Simulation } from '../../game/simulation.ts';
import { seatEverything } from '../../game/support/supports.ts';
import { Globals, Variable, globalsOf } from '../../rules/globals.ts';
import { reconcileSources } from '../../rules/react/sources.ts';
import { FLAME_LAYER, GAS_LAYER, LIQUID_LAYER, Pooled } from '../../space/fields/properties.ts';
import { Motion, Physics } from '../../space/physics/properties.ts';
import { Offset, Position, Rotation, Scale, Shape } from '../../space/placement.ts';
import { SaveError } from './save-error.ts';
import { restartEditedTrees, stockChecksums, type TreeChecksums } from './tree-progress.ts';

/** A game's saved World, with what a later release needs to know about the release that saved it. */
export interface SavedGameState extends SavedWorld {
  /** The version of Lampblack that wrote it. */
  readonly release: string;
  readonly trees: TreeChecksums;
}

export function captureState({ world, rules }: Simulation): SavedGameState {
  return { ...saveState(world), release: manifest.version, trees: stockChecksums(rules) };
}

/** The properties that the rigid-body solver reads. The solver throws if one holds NaN. */
const PHYSICS_PROPERTIES = [Position, Rotation, Scale, Shape, Offset, Motion, Physics];

/** Saves from earlier releases do not say what each thing rests on. */
const FIRST_RELEASE_WITH_SUPPORT = '0.2.0';

/** Restores a game to a state saved from the same level. If it throws a `SaveError`, the game is unchanged. */
export function restoreGame(game: Simulation, state: SavedGameState): void {
  const { declarations, origin } = game.level;
  const world = new World(declarations);
  world.restore(origin.root);
  const variables = world.all(Variable).map((each) => [world.get(each, Id.text), world.read(each, Variable)] as const);
  try {
    loadState(world, state);
    checkSanity(world);
    checkFluids(world);
  } catch (error) {
    if (!(error instanceof SaveMismatchError)) throw error;
    throw new SaveError(explainMismatch(error, state.release));
  }
  restartEditedTrees(world, game.rules, state.trees);
  // The stock library may have gained variables and sources since the save was written.
  for (const [id, first] of variables) if (!world.named(id)) world.add(world.create(NOBODY, id), Variable, first);
  game.restore(world.snapshot());
  for (const entity of game.instances(game.rules.types.Object)) reconcileSources(game, entity);
  if (isNewer(FIRST_RELEASE_WITH_SUPPORT, state.release)) {
    seatEverything(game);
    game.space.bodies.reset();
  }
}

function explainMismatch(error: SaveMismatchError, release: string): string {
  if (!(error instanceof UnknownNameError)) return `This save is damaged: ${error.message}.`;
  const lead = `This save needs ${error.message}, which Lampblack ${manifest.version} does not have.`;
  if (release === manifest.version) return `${lead} If it was played with a plugin, open it with that plugin.`;
  return isNewer(release, manifest.version)
    ? `${lead} It comes from the newer release ${release}.`
    : `${lead} Open it in release ${release}, which wrote it, with any plugin that it was played with.`;
}

function isNewer(version: string, than: string): boolean {
  const [ours, theirs] = [than, version].map((each) => each.split('.').map((part) => parseInt(part)));
  return (theirs.map((part, index) => part - ours[index]).find((difference) => difference !== 0) ?? 0) > 0;
}

function checkFluids(world: World): void {
  const cellsOf = (layer: number): FieldCell[] => world.cells(layer).groups.flatMap(({ cells }) => cells);
  const holdsSome = ({ amount }: FieldCell): boolean => amount > 0;
  // A gas cell's `extra` is a mask of 8 samples.
  const isNode = ({ extra }: FieldCell): boolean => extra > 0 && extra <= 0xff;
  if (!cellsOf(LIQUID_LAYER).every(holdsSome) || !cellsOf(GAS_LAYER).every((cell) => holdsSome(cell) && isNode(cell)))
    throw new SaveMismatchError('a cell of a field in it is impossible');
  const layers = [LIQUID_LAYER, GAS_LAYER, FLAME_LAYER];
  if (!world.all(Pooled).every((each) => layers.includes(world.get(each, Pooled.layer))))
    throw new SaveMismatchError('a pool in it belongs to no field');
}

function checkSanity(world: World): void {
  if (!Number.isSafeInteger(world.get(globalsOf(world), Globals.tick)) || !world.has(globalsOf(world), Globals))
    throw new SaveMismatchError('it does not say what time it is');
  for (const property of PHYSICS_PROPERTIES) {
    // During play, a value may go somewhat past the maximum that a level may write.
    const isSane = (value: Value, { max = Infinity }: Field): boolean =>
      typeof value !== 'number' || (Number.isFinite(value) && Math.abs(value) <= 10 * max);
    if (!world.all(property).every((each) => property.fields.every((field) => isSane(world.get(each, field), field))))
      throw new SaveMismatchError(`something in it has an impossible ${property.name}`);
  }
}
