import { bundleId, savedLevelId } from '../../src/app/saves/level-id.ts';
import { Persistence } from '../../src/app/saves/persistence.ts';
import { SaveManager } from '../../src/app/saves/save-manager.ts';
import { SaveStore } from '../../src/app/saves/save-store.ts';
import { SaveTracker } from '../../src/app/saves/save-tracker.ts';
import { Wins } from '../../src/app/saves/wins.ts';
import { disk } from '../../src/cli/disk.ts';
import { missionOf, writeSave } from '../../src/content/save/save-file.ts';
import { resume } from '../../src/content/save/state.ts';
import { maskOf } from '../../src/game/core/command.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { play, start } from '../play.ts';

/** Storage that can be made to refuse, as a browser's does. */
export class MemoryShelf {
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

/** A desk with a stand-in for the page. Questions are noted in `asked`, and answered from `answers` or else cancelled. */
export async function setUp(durability = new Persistence(undefined, false)) {
  const shelf = new MemoryShelf();
  const [told, asked, answers, files] = [[], [], [], new Map<string, Uint8Array>()];
  const page = { game: undefined, tracker: undefined, visits: 0 };
  let savedAt = 0;

  /** Begins a new game of a level called Hall. `about` tells its versions and its namesakes apart. */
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

  const desk = new SaveManager(new SaveStore(shelf), durability, new Wins(new MemoryShelf()), {
    level() {
      const { name, bundle } = page.game.level;
      return { id: page.tracker.levelId, name, main: bundle.main, version: bundleId(bundle) };
    },
    tracker: () => page.tracker,
    canSave: () => page.game.outcome === 'playing',
    suggestTitle: () => 'Hall at 0:00',
    write: (note) => writeSave(page.game.level, page.game, { ...note, savedAt: ++savedAt }),
    async load(save) {
      const mission = await missionOf(save, disk.stock, page.game.level);
      if (mission !== page.game.level)
        Object.assign(page, { game: new Simulation(mission), tracker: new SaveTracker(savedLevelId(save, '/')) });
      resume(page.game, save.state);
      page.tracker.reset();
    },
    visit: async () => ++page.visits > 0,
    ask: async (question) => (asked.push(question), answers.shift()),
    download: (name, bytes) => files.set(name, bytes),
    tell: ({ text }) => told.push(text),
    onSaved: () => {},
    onListed: () => {},
  });
  const cards = async () => (await desk.refresh(), desk.cards);
  const titles = async () => (await cards()).map(({ title }) => title);
  return { page, game: page.game, shelf, desk, told, asked, answers, files, begin, hold, cards, titles };
}
