import { isRecord } from '../../rules/language/source-context.ts';
import { DEFAULT_KEYS } from '../input/actions.ts';

type Stored = Readonly<Record<string, unknown>>;

export const SETTINGS_VERSION = 2;

/**
 * Version 1 stored an empty second key for quicksave and quickload. Each gets its default second key, unless that is in
 * use.
 */
function addSecondKeys(keys: Stored): Stored {
  const used = Object.values(keys).flat();
  const added = (['quicksave', 'quickload'] as const).map((action) => {
    const [stock, stored] = [DEFAULT_KEYS[action], keys[action]];
    const codes: readonly unknown[] = Array.isArray(stored) ? stored : [];
    const spare = used.includes(stock[1]) ? '' : stock[1];
    return [
      action,
      Array.isArray(stored) || !spare ? [codes[0] ?? stock[0], codes[1] || spare, codes[2] ?? stock[2]] : stored,
    ] as const;
  });
  return { ...keys, ...Object.fromEntries(added) };
}

/** Migrates stored settings to this version. Settings of a newer version are returned unchanged. */
export function migrateSettings(stored: Stored): Stored {
  if (typeof stored.version === 'number' && stored.version >= SETTINGS_VERSION) return stored;
  return { ...stored, ...(isRecord(stored.keys) && { keys: addSecondKeys(stored.keys) }), version: SETTINGS_VERSION };
}
