import type { Settings } from '../../src/ui/settings/schema.ts';

/** With these, the picture does not depend on how fast the machine draws it. */
export const FIXED_QUALITY: Partial<Settings> = { autoResolution: false, antialiasing: 'off' };

/** Runs in the page before the game does. It stores settings, unless some are stored already. */
export function storeSettings(settings: Partial<Settings>): void {
  try {
    localStorage['lampblack.settings'] ??= JSON.stringify({ version: 1, ...settings });
  } catch {
    // A blank page has no storage, and some tests deny it.
  }
}
