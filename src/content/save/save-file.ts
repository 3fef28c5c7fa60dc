import type { Simulation } from '../../game/simulation.ts';
import { TICKS_PER_SECOND } from '../../space/math/time.ts';
import type { Files } from '../files.ts';
import { isSameBundle, loadBundle, type Bundle } from '../level/bundle.ts';
import type { Mission } from '../level/load-level.ts';
import { formatProblem } from '../problems.ts';
import { DAMAGED_SAVE_MESSAGE, decodeSave, encodeSave } from './envelope.ts';
import { SaveError } from './save-error.ts';
import { saveSchema } from './save-schema.ts';
import { captureState, type SavedGameState } from './state.ts';

export { SaveError };

/** Metadata for listing and grouping saves. The simulation does not read it. */
export interface SaveMetadata {
  readonly title?: string;
  /** Milliseconds since 1970. */
  readonly savedAt?: number;
  /** A JPEG. */
  readonly picture?: Uint8Array;
  /** The same for every version of one level, and different for levels that only share a name. */
  readonly levelId?: string;
  /** The same for every save of one playthrough. */
  readonly gameId?: string;
}

export interface Save {
  readonly levelName: string;
  /** Seconds of play up to the save. */
  readonly seconds: number;
  readonly note: SaveMetadata;
  readonly bundle: Bundle;
  readonly state: SavedGameState;
}

export function writeSave({ name, bundle }: Mission, game: Simulation, note: SaveMetadata = {}): Uint8Array {
  const seconds = game.tick / TICKS_PER_SECOND;
  return encodeSave({
    levelName: name,
    seconds,
    note,
    main: bundle.main,
    files: [...bundle.files],
    state: captureState(game),
  });
}

/** Decodes and validates a save file. Throws a `SaveError`. */
export function readSave(bytes: Uint8Array): Save {
  const { data } = saveSchema.safeParse(decodeSave(bytes));
  if (!data) throw new SaveError(DAMAGED_SAVE_MESSAGE);
  const { main, files, ...rest } = data;
  return { ...rest, bundle: { main, files: new Map(files) } };
}

/** Loads the level that is embedded in a save, or reuses `running` if it is identical. Throws a `SaveError`. */
export async function loadSavedMission({ bundle }: Save, stock: Files['stock'], running?: Mission): Promise<Mission> {
  if (running && isSameBundle(bundle, running.bundle)) return running;
  const { value, problems } = await loadBundle(bundle, stock, { skipArtLimits: true });
  if (value) return value;
  const [first] = problems.filter(({ severity }) => severity === 'error');
  throw new SaveError(`The level in this save does not load. ${formatProblem(first)}`);
}
