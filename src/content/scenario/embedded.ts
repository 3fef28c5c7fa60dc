// Reads what a recording embeds: the files of its level, and the saved state that it starts from.
import { base64 } from '@scure/base';
import { Simulation } from '../../game/simulation.ts';
import { isRecord, type SourceContext } from '../../rules/language/source-context.ts';
import type { Mission } from '../level/load-level.ts';
import { DAMAGED_SAVE_MESSAGE, decodeSave } from '../save/envelope.ts';
import { SaveError } from '../save/save-error.ts';
import { stateSchema } from '../save/save-schema.ts';
import { restoreGame, type SavedGameState } from '../save/state.ts';

function fromBase64(written: unknown): Uint8Array | undefined {
  try {
    return typeof written === 'string' ? base64.decode(written) : undefined;
  } catch {
    return undefined;
  }
}

/** Decodes a scenario's `files`. Undefined unless each is text or `{ "base64": text }`. */
export function readEmbeddedFiles(written: unknown): Map<string, Uint8Array> | undefined {
  if (!isRecord(written)) return undefined;
  const files = new Map<string, Uint8Array>();
  for (const [path, content] of Object.entries(written)) {
    const bytes =
      typeof content === 'string' ? new TextEncoder().encode(content) : fromBase64(isRecord(content) && content.base64);
    if (!bytes) return undefined;
    files.set(path, bytes);
  }
  return files;
}

/** Decodes a scenario's `from`, and checks that it can be restored into the level. */
export function readEmbeddedState(written: unknown, site: SourceContext, mission: Mission): SavedGameState {
  try {
    const { data } = stateSchema.safeParse(decodeSave(fromBase64(written) ?? new Uint8Array()));
    if (!data) throw new SaveError(DAMAGED_SAVE_MESSAGE);
    restoreGame(new Simulation(mission), data);
    return data;
  } catch (error) {
    if (error instanceof SaveError) site.fail(error.message);
    throw error;
  }
}
