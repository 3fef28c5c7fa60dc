import { missionOf, writeSave } from '../../content/save/save-file.ts';
import { showNotice } from '../../ui/notice.tsx';
import type { SaveActions } from '../../ui/screens/screen.ts';
import { SEAL } from '../../ui/stock-names.ts';
import { bundledFiles } from '../bundled-files.ts';
import type { LevelChanger } from '../level-changer.ts';
import type { Page } from '../page.ts';
import type { Playthrough } from '../playthrough.ts';
import { download, indexedShelf, thumbnailOf } from './browser.ts';
import { SaveDesk } from './save-desk.ts';
import { SaveStore } from './save-store.ts';

interface Saved {
  readonly run: Playthrough;
  readonly canSave: boolean;
  readonly levels: LevelChanger;
  show(): void;
}

/** The desk of a page, over the browser's own storage. */
export function deskFor(page: Page, flow: Saved): SaveDesk {
  return new SaveDesk(new SaveStore(indexedShelf), {
    levelName: () => flow.run.mission.name,
    write(title) {
      if (!flow.canSave) return undefined;
      const { mission, game } = flow.run;
      return writeSave(mission, game, { title, savedAt: Date.now(), picture: thumbnailOf(page.picture) });
    },
    load: async (save) => flow.levels.resume(await missionOf(save, bundledFiles.stock, flow.run.mission), save.state),
    download,
    tell: (notice) => showNotice(page.notice, notice),
    onSaved: () => flow.run.sound.play(SEAL),
    onListed: () => flow.show(),
  });
}

/** An error that the desk does not expect reaches the page's handler, like any other. */
export function actionsOf(desk: SaveDesk, close: () => void): SaveActions {
  return {
    saveAs: (title) => void desk.saveAs(title),
    load: (slot) => void desk.load(slot),
    remove: (slot) => void desk.remove(slot),
    exportSlot: (slot) => void desk.exportSlot(slot),
    exportGame: () => void desk.exportGame(),
    importFile: (file) => void desk.importFile(file),
    close,
  };
}
