import { bundleId, savedLevelId } from '../../src/app/saves/level-id.ts';
import { Persistence } from '../../src/app/saves/persistence.ts';
import { SaveManager } from '../../src/app/saves/save-manager.ts';
import { SaveStore } from '../../src/app/saves/save-store.ts';
import { SaveTracker } from '../../src/app/saves/save-tracker.ts';
import { WinRecords } from '../../src/app/saves/win-records.ts';
import { disk } from '../../src/cli/disk.ts';
import { loadSavedMission, writeSave } from '../../src/content/save/save-file.ts';
import { restoreGame } from '../../src/content/save/state.ts';
import { maskOf } from '../../src/game/core/command.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { play, start } from '../play.ts';

/** Storage that can be made to refuse, as a browser's does. */
export class MemoryStore {
  readonly kept = new Map<string, unknown>();
  refusal: { name: string; reads: boolean } | undefined;

  entries = async () => this.unlessRefused(this.refusal?.reads, () => [...this.kept]);
  get = async (key: string) => this.unlessRefused(this.refusal?.reads, () => this.kept.get(key));
  set = async (key: string, bytes: Uint8Array) =>
    this.unlessRefused(this.refusal, () => void this.kept.set(key, bytes));
  del = async (key: string) => this.unlessRefused(this.refusal?.reads, () => void this.kept.delete(key));

  private unlessRefused<T>(refused: unknown, answer: () => T): T {
    if (refused) throw new DOMException('no', this.refusal.name);
    return answer();
  }
}

/** A `SaveManager` with a fake page. Prompts are recorded in `asked`, and answered from `answers` or else cancelled. */
export async function setUp(durability = new Persistence(undefined, false)) {
  const store = new MemoryStore();
  const [notices, asked, answers, files] = [[], [], [], new Map<string, Uint8Array>()];
  const page = { game: undefined, tracker: undefined, restarts: 0 };
  let savedAt = 0;

  /** Begins a new game of a level called Hall. `about` tells its versions apart, and levels that share its name. */
  const begin = async (levelId = 'hall', about = levelId) => {
    page.game = await play({ name: 'Hall', about, entities: { me: start([0, 0, 0]) } });
    page.tracker = new SaveTracker(levelId);
  };
  const hold = (button, seconds: number) => {
    const command = { buttons: maskOf(button ? [button] : []) };
    for (let tick = 0; tick < seconds * 60; tick++) {
      page.game.step(command);
      page.tracker.record(command);
    }
  };
  await begin();

  const saves = new SaveManager(new SaveStore(store), durability, new WinRecords(new MemoryStore()), {
    level() {
      const { name, bundle } = page.game.level;
      return { id: page.tracker.levelId, name, main: bundle.main, version: bundleId(bundle) };
    },
    tracker: () => page.tracker,
    canSave: () => page.game.outcome === 'playing',
    suggestTitle: () => 'Hall at 0:00',
    write: (note) => writeSave(page.game.level, page.game, { ...note, savedAt: ++savedAt }),
    async load(save) {
      const mission = await loadSavedMission(save, disk.stock, page.game.level);
      if (mission !== page.game.level)
        Object.assign(page, { game: new Simulation(mission), tracker: new SaveTracker(savedLevelId(save, '/')) });
      restoreGame(page.game, save.state);
      page.tracker.reset();
    },
    restartAt: async () => ++page.restarts > 0,
    ask: async (question) => (asked.push(question), answers.shift()),
    download: (name, bytes) => files.set(name, bytes),
    notify: ({ text }) => notices.push(text),
    onSaved: () => {},
    onListed: () => {},
  });
  const cards = async () => (await saves.refresh(), saves.cards);
  const titles = async () => (await cards()).map(({ title }) => title);
  return { page, game: page.game, store, saves, notices, asked, answers, files, begin, hold, cards, titles };
}
