import { missionOf, writeSave, type Save } from '../../content/save/save-file.ts';
import { resume } from '../../content/save/state.ts';
import { Head } from '../../game/core/character.ts';
import { Simulation } from '../../game/simulation.ts';
import { TICK } from '../../space/math/time.ts';
import type { Vantage } from '../../space/terrain/rooms.ts';
import { showNotice } from '../../ui/notice.tsx';
import type { SaveActions } from '../../ui/screens/screen.ts';
import { suggestName } from '../../ui/screens/wording.ts';
import { SEAL } from '../../ui/stock-names.ts';
import { bundledFiles } from '../mods/bundled-files.ts';
import { siteFolder } from '../page/address.ts';
import type { Page } from '../page/page.ts';
import type { Prompter } from '../screens/prompter.ts';
import type { LevelChanger } from '../session/level-changer.ts';
import type { Session } from '../session/session.ts';
import { eyeOf, hasPlayer } from '../session/vantage.ts';
import { download, thumbnailOf } from './browser.ts';
import { bundleId, savedLevelId } from './level-id.ts';
import { SaveManager } from './save-manager.ts';
import { SaveStore } from './save-store.ts';
import { openStorage } from './storage.ts';
import { Wins } from './wins.ts';

interface Saved {
  readonly run: Session;
  readonly canSave: boolean;
  readonly levels: LevelChanger;
  readonly prompter: Prompter;
  show(): void;
}

/** Where the player of a save stands and looks. */
async function vantageOf(save: Save): Promise<Vantage | undefined> {
  const game = new Simulation(await missionOf(save, bundledFiles.stock));
  resume(game, save.state);
  if (!hasPlayer(game)) return undefined;
  const { yaw, pitch } = game.world.read(game.player, Head);
  return { eye: eyeOf(game), yaw, pitch };
}

/** The desk of a page. It also has the browser ask before the tab is closed or reloaded with unsaved play. */
export function deskFor(page: Page, flow: Saved): SaveManager {
  const { saves, records, durability } = openStorage();
  const desk = new SaveManager(new SaveStore(saves), durability, new Wins(records), {
    level() {
      const { mission, tracker } = flow.run;
      return { id: tracker.levelId, name: mission.name, main: mission.bundle.main, version: bundleId(mission.bundle) };
    },
    tracker: () => flow.run.tracker,
    canSave: () => flow.canSave,
    suggestTitle: () => suggestName(flow.run.mission.name, flow.run.game.tick * TICK),
    write: (note) =>
      writeSave(flow.run.mission, flow.run.game, { ...note, savedAt: Date.now(), picture: thumbnailOf(page.picture) }),
    async load(save) {
      const mission = await missionOf(save, bundledFiles.stock, flow.run.mission);
      await flow.levels.resume(mission, savedLevelId(save, siteFolder()), save.state);
    },
    visit: async (save) => flow.levels.playFrom(flow.run.mission, await vantageOf(save)),
    ask: (question) => flow.prompter.ask(question),
    download,
    tell: (notice) => showNotice(page.notice, notice),
    onSaved: () => flow.run.sound.play(SEAL),
    onListed: () => flow.show(),
  });
  addEventListener('beforeunload', (event) => desk.hasUnsavedPlay && event.preventDefault());
  return desk;
}

/** Does nothing unless the game is won. A trial from the editor, which can start anywhere, does not count. */
export function recordWin({ wins }: SaveManager, { game, rewinder, tracker }: Session): void {
  if (game.outcome !== 'won' || tracker.isTrial) return;
  const { levelId, gameId } = tracker;
  const seconds = (rewinder.decidedAt ?? game.tick) * TICK;
  void wins.record({ levelId, gameId, difficulty: game.difficulty, seconds, wonAt: Date.now() });
}

/** An error that the desk does not expect reaches the page's handler, like any other. */
export function actionsOf(desk: SaveManager, close: () => void): SaveActions {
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
