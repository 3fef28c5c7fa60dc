import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bundleId, savedLevelId, servedLevelId } from '../../src/app/saves/level-id.ts';
import { MAX_RECENT_AUTOSAVES } from '../../src/app/saves/slots.ts';
import { WinRecords } from '../../src/app/saves/win-records.ts';
import { readSave, writeSave } from '../../src/content/save/save-file.ts';
import { MemoryStore, setUp } from './save-harness.ts';

const seconds = (cards) => cards.map((card) => Math.round(card.seconds));
const bundleOf = (files) => ({
  main: 'level.json',
  files: new Map(Object.entries<string>(files).map(([path, text]) => [path, new TextEncoder().encode(text)])),
});

describe('level ids', () => {
  it('tell served levels apart by folder and by file', () => {
    const ids = [servedLevelId('a', 'level.json'), servedLevelId('b', 'level.json'), servedLevelId('a', 'two.json')];
    expect(new Set(ids).size).toBe(3);
  });

  it('tell dropped mods apart by any file, whatever order it was read in', () => {
    const id = bundleId(bundleOf({ 'level.json': '{}', 'lib.json': '1' }));
    expect(bundleId(bundleOf({ 'lib.json': '1', 'level.json': '{}' }))).toBe(id);
    expect(bundleId(bundleOf({ 'level.json': '{}', 'lib.json': '2' }))).not.toBe(id);
  });

  it('file a 0.1 save of a mission under that mission, and another level of that name separately', () => {
    const save = readSave(readFileSync('tests/fixtures/release-0.1/chandlery.lampsave'));
    expect(savedLevelId(save, '/')).toBe(servedLevelId('/', 'levels/chandlery.json'));
    const namesake = { ...save, bundle: { ...save.bundle, main: 'level.json' } };
    expect(savedLevelId(namesake, '/')).toBe(bundleId(namesake.bundle));
  });
});

describe('quicksaves', () => {
  it('are kept for each level, though the levels share a name', async () => {
    const { page, saves, begin, hold, cards } = await setUp();
    hold('forward', 1);
    const hash = page.game.hash();
    await saves.quicksave();
    await begin('other');
    await saves.quicksave();
    expect((await cards()).map(({ remark }) => remark)).toEqual([undefined, 'another level of this name']);
    await begin('hall');
    await saves.quickload();
    expect(page.game.hash()).toBe(hash);
  });

  it('never lead into another level, except from the title', async () => {
    const { page, saves, notices, begin } = await setUp();
    await saves.quicksave();
    await begin('other');
    expect(await saves.quickload()).toBe(false);
    expect(notices.at(-1)).toBe('Nothing was loaded. There is no quicksave of this level yet.');
    expect(page.game.level.about).toBe('other');
    await saves.quickload(true);
    expect([page.game.level.about, page.tracker.levelId]).toEqual(['hall', 'hall']);
  });

  it.each([
    [undefined, 'edited', 0],
    ['restart', 'edited', 1],
    ['load', 'hall', 0],
  ])('ask before undoing an edit of the level, and answer %s', async (answer, about, restarts) => {
    const { page, saves, asked, answers, begin } = await setUp();
    await saves.quicksave();
    await begin('hall', 'edited');
    answers.push(answer);
    await saves.quickload();
    expect(asked.map(({ heading }) => heading)).toEqual(['The level has changed']);
    expect([page.game.level.about, page.restarts]).toEqual([about, restarts]);
  });

  it('are marked in the list, and in the notice, when the level has been edited since', async () => {
    const { saves, notices, begin, cards } = await setUp();
    await saves.quicksave();
    await begin('hall', 'edited');
    const [{ remark, slot }] = await cards();
    expect(remark).toBe('another version');
    await saves.load(slot);
    expect(notices.at(-1)).toBe('Loaded “Quicksave”, with the level as it was when saved.');
  });
});

describe('autosaves', () => {
  it('replace only those of the same game', async () => {
    const { page, saves, begin, hold, cards } = await setUp();
    for (let time = 0; time < 3; time++) {
      hold(undefined, 1);
      await saves.autosave();
    }
    page.tracker.reset();
    hold(undefined, 1);
    await saves.autosave();
    await begin('other');
    await saves.autosave();
    expect(seconds(await cards())).toEqual([0, 4, 3]);
  });

  it('go on in the same slot after Continue, and after a quickload', async () => {
    const { saves, begin, hold, cards, titles } = await setUp();
    await saves.autosave();
    await begin();
    await saves.load((await cards())[0].slot);
    await saves.quicksave();
    hold(undefined, 1);
    await saves.autosave();
    await saves.quickload();
    await saves.autosave();
    expect(await titles()).toEqual(['Autosave', 'Quicksave']);
  });

  it('of later play survive going back to an early save', async () => {
    const { saves, hold, cards } = await setUp();
    await saves.quicksave();
    hold(undefined, 62);
    await saves.autosave();
    await saves.quickload();
    hold(undefined, 1);
    await saves.autosave();
    expect(seconds(await cards())).toEqual([1, 62, 0]);
  });

  it('are kept for the newest games of a level and for its longest, and cost other levels nothing', async () => {
    const { saves, begin, hold, cards } = await setUp();
    await begin('other');
    await saves.autosave();
    for (let game = 0; game < MAX_RECENT_AUTOSAVES + 3; game++) {
      await begin();
      hold(undefined, game === 1 ? 3 : 1);
      await saves.autosave();
    }
    expect(seconds(await cards())).toEqual([...Array(MAX_RECENT_AUTOSAVES).fill(1), 3, 0]);
  });
});

describe('slots that 0.1 wrote', () => {
  it('are listed, load, answer the quickload key, and are never replaced', async () => {
    const { page, store, saves, asked, begin, hold, titles } = await setUp();
    hold('forward', 1);
    const [hash, bytes] = [page.game.hash(), writeSave(page.game.level, page.game, { savedAt: 0.5 })];
    const slots = ['quick', 'auto Hall', 'named Yard'];
    for (const slot of slots) store.kept.set(slot, bytes);
    await begin();
    expect(await titles()).toEqual(['Quicksave', 'Autosave', 'Yard']);
    for (let time = 0; time < 2; time++) {
      await saves.quickload();
      expect(page.game.hash()).toBe(hash);
      hold('forward', 1);
    }
    expect(asked).toEqual([]);
    await saves.quickload();
    for (const slot of slots) {
      expect(await saves.load(slot)).toBe(true);
      expect(page.game.hash()).toBe(hash);
      await saves.autosave();
      await saves.quicksave();
    }
    expect(slots.map((slot) => store.kept.get(slot))).toEqual([bytes, bytes, bytes]);
  });

  it('load a real save of the chandlery', async () => {
    const { page, store, saves } = await setUp();
    store.kept.set('auto The Chandlery', new Uint8Array(readFileSync('tests/fixtures/release-0.1/chandlery.lampsave')));
    await saves.refresh();
    expect(await saves.load(saves.newest().slot)).toBe(true);
    expect(page.game.level.name).toBe('The Chandlery');
  });
});

describe('wins', () => {
  const win = { levelId: 'hall', gameId: 'one', difficulty: 'normal', seconds: 90, wonAt: 10 } as const;

  it('outlast the page, and the best is the quickest on the hardest difficulty', async () => {
    const store = new MemoryStore();
    store.kept.set('torn', new TextEncoder().encode('{"levelId":"hall"'));
    await new WinRecords(store).record(win);
    await new WinRecords(store).record({ ...win, seconds: 80 });
    await new WinRecords(store).record({ ...win, gameId: 'two', difficulty: 'easy', seconds: 5 });
    const wins = new WinRecords(store);
    await wins.refresh();
    expect(wins.best('hall')).toMatchObject({ difficulty: 'normal', seconds: 80 });
    expect(wins.best('other')).toBeUndefined();
  });

  it('last as long as the page when storage is denied', async () => {
    const wins = new WinRecords(Object.assign(new MemoryStore(), { refusal: { name: 'SecurityError', reads: true } }));
    await wins.record(win);
    await wins.refresh();
    expect(wins.best('hall')).toEqual(win);
  });

  it('take the won game out of Continue, until it is saved again', async () => {
    const { page, saves, titles } = await setUp();
    await saves.autosave();
    await saves.wins.record({ ...win, gameId: page.tracker.gameId, wonAt: 1.5 });
    expect(await titles()).toEqual(['Autosave']);
    expect(saves.newest()).toBeUndefined();
    await saves.saveAs('Again');
    expect(saves.newest().title).toBe('Again');
  });
});

it("Continue on a briefing prefers that level's save to a newer one of another", async () => {
  const { saves, begin } = await setUp();
  await saves.saveAs('Here');
  await begin('other');
  await saves.saveAs('There');
  await begin();
  expect([saves.newest(true).title, saves.newest().title]).toEqual(['Here', 'There']);
});
