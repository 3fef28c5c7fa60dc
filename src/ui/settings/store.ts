import { parse, type ParseError } from 'jsonc-parser';
import { isRecord } from '../../rules/language/source-context.ts';
import { migrateSettings } from './migrate.ts';
import { DEFAULT_SETTINGS, settingsSchema, type Settings } from './schema.ts';

export const STORE_KEY = 'lampblack.settings';
/** The key under which invalid JSON is backed up before it is overwritten. */
export const DAMAGED_KEY = `${STORE_KEY}.damaged`;

/** This is a function because a browser that denies storage throws as soon as `localStorage` is read. */
type StorageGetter = () => Pick<Storage, 'getItem' | 'setItem'>;

/** Parses as much of the stored text as possible, even if it is truncated or damaged. */
function salvage(text: string): { stored: Readonly<Record<string, unknown>>; whole: boolean } {
  const errors: ParseError[] = [];
  const stored: unknown = parse(text, errors);
  return { stored: migrateSettings(isRecord(stored) ? stored : {}), whole: isRecord(stored) && errors.length === 0 };
}

/**
 * Holds the player's settings, and stores them. Each value is validated separately and only changes are written, so a
 * damaged value, or one from a newer version, does not lose the others.
 */
export class SettingsStore {
  current = DEFAULT_SETTINGS;
  defaults = DEFAULT_SETTINGS;
  /** True if the last read or write of storage failed, so that changes last only until the page closes. */
  isStorageUnavailable = false;
  private getStorage: StorageGetter | undefined;
  private readonly listeners = new Set<(now: Settings) => void>();

  /**
   * Loads the stored settings.
   * @param deviceDefaults Defaults that depend on the machine.
   */
  open(getStorage: StorageGetter, deviceDefaults: Partial<Settings> = {}): void {
    this.getStorage = getStorage;
    this.current = this.defaults = { ...DEFAULT_SETTINGS, ...deviceDefaults };
    this.withText((text) => {
      const { stored } = salvage(text);
      for (const [name, schema] of Object.entries(settingsSchema.shape)) {
        const { success, data } = schema.safeParse(stored[name]);
        if (success) this.current = { ...this.current, [name]: data };
      }
    });
  }

  change(changes: Partial<Settings>): void {
    this.current = { ...this.current, ...changes };
    this.withText((text, storage) => {
      const { stored, whole } = salvage(text);
      if (!whole) storage.setItem(DAMAGED_KEY, text);
      // Keep the bindings of actions that only a newer version knows.
      const keys = changes.keys ? { ...(isRecord(stored.keys) && stored.keys), ...changes.keys } : stored.keys;
      storage.setItem(STORE_KEY, JSON.stringify({ ...stored, ...changes, keys }));
    });
    for (const listener of this.listeners) listener(this.current);
  }

  /** Calls the listener now, and after each change. Returns a function that unsubscribes it. */
  subscribe(listener: (now: Settings) => void): () => void {
    this.listeners.add(listener);
    listener(this.current);
    return () => this.listeners.delete(listener);
  }

  private withText(work: (text: string, storage: ReturnType<StorageGetter>) => void): void {
    try {
      const storage = this.getStorage?.();
      if (storage) work(storage.getItem(STORE_KEY) ?? '{}', storage);
      this.isStorageUnavailable = !storage;
    } catch {
      this.isStorageUnavailable = true;
    }
  }
}

/** The page's settings. They hold the defaults until `open` is called. */
export const settings = new SettingsStore();
