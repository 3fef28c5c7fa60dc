import { writeSave } from '../../content/save/save-file.ts';
import { TICK } from '../../space/math/time.ts';
import { showNotice } from '../../ui/notice.tsx';
import type { SaveActions } from '../../ui/screens/screen.ts';
import { suggestName } from '../../ui/screens/wording.ts';
import { SAVE_SOUND } from '../../ui/stock-names.ts';
import type { Page } from '../page/page.ts';
import type { SessionOwner } from '../session/session-owner.ts';
import type { Session } from '../session/session.ts';
import { download, thumbnailOf } from './browser.ts';
import { bundleId } from './level-id.ts';
import { SaveManager, type SaveHost } from './save-manager.ts';
import { SaveStore } from './save-store.ts';
import { openStorage } from './storage.ts';
import { WinRecords } from './win-records.ts';

/**
 * Connects a `SaveManager` to the page's storage and the current session. It also makes the browser ask before the tab
 * is closed or reloaded with unsaved play.
 * @param screens The part of the host that depends on which screen is shown.
 */
export function createSaveManager(
  page: Page,
  sessions: SessionOwner,
  screens: Pick<SaveHost, 'canSave' | 'load' | 'restartAt' | 'ask' | 'onListed'>,
): SaveManager {
  const { saves, records, durability } = openStorage();
  const manager = new SaveManager(new SaveStore(saves), durability, new WinRecords(records), {
    ...screens,
    level() {
      const { mission, tracker } = sessions.current;
      return { id: tracker.levelId, name: mission.name, main: mission.bundle.main, version: bundleId(mission.bundle) };
    },
    tracker: () => sessions.current.tracker,
    suggestTitle: () => suggestName(sessions.current.mission.name, sessions.current.game.tick * TICK),
    write(note) {
      const { mission, game } = sessions.current;
      return writeSave(mission, game, { ...note, savedAt: Date.now(), picture: thumbnailOf(page.picture) });
    },
    download,
    notify: (notice) => showNotice(page.notice, notice),
    onSaved: () => sessions.current.sound.play(SAVE_SOUND),
  });
  addEventListener('beforeunload', (event) => manager.hasUnsavedPlay && event.preventDefault());
  return manager;
}

/** Records the session's win, if it has one. A playtest does not count, because it can start anywhere. */
export function recordWin({ wins }: SaveManager, { game, decidedAt, tracker }: Session): void {
  if (game.outcome !== 'won' || tracker.isPlaytest) return;
  const { levelId, gameId } = tracker;
  const seconds = (decidedAt ?? game.tick) * TICK;
  void wins.record({ levelId, gameId, difficulty: game.difficulty, seconds, wonAt: Date.now() });
}

/** The buttons of the saves screen. An unexpected error in one reaches the page's handler of uncaught errors. */
export function saveActionsOf(saves: SaveManager, close: () => void): SaveActions {
  return {
    saveAs: (title) => void saves.saveAs(title),
    load: (slot) => void saves.load(slot),
    remove: (slot) => void saves.remove(slot),
    exportSlot: (slot) => void saves.exportSlot(slot),
    exportGame: () => void saves.exportGame(),
    importFile: (file) => void saves.importFile(file),
    close,
  };
}
