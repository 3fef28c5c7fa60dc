import { parse, type ParseError } from 'jsonc-parser';
import { isRecord } from '../../rules/language/source-context.ts';
import { migrateSettings } from './migrate.ts';
import { STOCK_SETTINGS, settingsSchema, type Settings } from './schema.ts';

export const STORE_KEY = 'lampblack.settings';
/** Where a text that is not whole JSON is put, before it is written over. */
export const DAMAGED_KEY = `${STORE_KEY}.damaged`;

/** A function, since a browser that denies storage throws at the mere mention of it. */
type Shelf = () => Pick<Storage, 'getItem' | 'setItem'>;

/** As much as can be read, even of a torn text. */
function salvage(text: string): { stored: Readonly<Record<string, unknown>>; whole: boolean } {
  const errors: ParseError[] = [];
  const stored: unknown = parse(text, errors);
  return { stored: migrateSettings(isRecord(stored) ? stored : {}), whole: isRecord(stored) && errors.length === 0 };
}

/** Each value is read on its own, and only those that change are written, so no fault or newer version costs another. */
export class SettingsStore {
  now = STOCK_SETTINGS;
  defaults = STOCK_SETTINGS;
  /** Storage refused the last read or write, so changes last only as long as the page. */
  fleeting = false;
  private shelf: Shelf | undefined;
  private readonly followers = new Set<(now: Settings) => void>();

  /** @param suited Defaults that depend on the machine. */
  open(shelf: Shelf, suited: Partial<Settings> = {}): void {
    this.shelf = shelf;
    this.now = this.defaults = { ...STOCK_SETTINGS, ...suited };
    this.withText((text) => {
      const { stored } = salvage(text);
      for (const [name, schema] of Object.entries(settingsSchema.shape)) {
        const { success, data } = schema.safeParse(stored[name]);
        if (success) this.now = { ...this.now, [name]: data };
      }
    });
  }

  change(changes: Partial<Settings>): void {
    this.now = { ...this.now, ...changes };
    this.withText((text, storage) => {
      const { stored, whole } = salvage(text);
      if (!whole) storage.setItem(DAMAGED_KEY, text);
      // A newer version may know of more actions.
      const keys = changes.keys ? { ...(isRecord(stored.keys) && stored.keys), ...changes.keys } : stored.keys;
      storage.setItem(STORE_KEY, JSON.stringify({ ...stored, ...changes, keys }));
    });
    for (const follower of this.followers) follower(this.now);
  }

  /**
   * Calls back now, and after each change.
   * @returns What ends that.
   */
  follow(follower: (now: Settings) => void): () => void {
    this.followers.add(follower);
    follower(this.now);
    return () => this.followers.delete(follower);
  }

  private withText(work: (text: string, storage: ReturnType<Shelf>) => void): void {
    try {
      const storage = this.shelf?.();
      if (storage) work(storage.getItem(STORE_KEY) ?? '{}', storage);
      this.fleeting = !storage;
    } catch {
      this.fleeting = true;
    }
  }
}

/** The page's own. Until it is opened it holds the stock settings. */
export const settings = new SettingsStore();
