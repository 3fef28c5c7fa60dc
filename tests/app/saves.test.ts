import { describe, expect, it } from 'vitest';
import { Autosave } from '../../src/app/saves/autosave.ts';
import { play, start } from '../play.ts';
import { setUp } from './save-harness.ts';

describe('saves', () => {
  it('keeps the quicksave, the autosave and a save named like either apart, newest first', async () => {
    const { game, saves, titles } = await setUp();
    const hash = game.hash();
    await saves.quicksave();
    game.step();
    await saves.autosave();
    await saves.saveAs('quick');
    await saves.saveAs('Quicksave');
    expect(await titles()).toEqual(['Quicksave', 'quick', 'Autosave', 'Quicksave']);
    await saves.quickload();
    expect(game.hash()).toBe(hash);
  });

  it('saves the moment of the key press, and loads it even if asked at once', async () => {
    const { game, saves } = await setUp();
    const hash = game.hash();
    void saves.quicksave();
    game.step();
    await saves.quickload();
    expect(game.hash()).toBe(hash);
  });

  it.each([
    ['QuotaExceededError', 'storage is full'],
    ['SecurityError', 'does not let this page use its storage'],
    ['UnknownError', 'storage failed (no)'],
  ])('says why a write failed with %s, and keeps the save before it', async (name, words) => {
    const { game, store, saves, notices } = await setUp();
    const hash = game.hash();
    await saves.quicksave();
    game.step();
    store.refusal = { name, reads: false };
    await saves.quicksave();
    expect(notices.at(-1)).toContain(`The game was not saved. The browser`);
    expect(notices.at(-1)).toContain(words);
    await saves.quickload();
    expect(game.hash()).toBe(hash);
  });

  it('with storage denied, reports a failed autosave once, and still exports and imports', async () => {
    const { game, store, saves, notices, files, titles } = await setUp();
    store.refusal = { name: 'SecurityError', reads: true };
    for (let time = 0; time < 3; time++) await saves.autosave();
    expect(notices).toHaveLength(1);
    expect(await titles()).toEqual([]);
    expect(saves.listError).toContain('does not let this page use its storage');

    const hash = game.hash();
    await saves.exportGame();
    game.step();
    await saves.importFile(new File([files.get('Hall.lampsave')], 'Hall.lampsave'));
    expect(game.hash()).toBe(hash);
  });

  it('does not save a game that is lost', async () => {
    const { game, saves, notices } = await setUp();
    await saves.quicksave();
    game.step({ buttons: 0, effects: [{ do: 'end', outcome: 'lost' }] });
    await saves.quicksave();
    expect(notices.at(-1)).toBe('The game was not saved. This game is over.');
    await saves.quickload();
    expect(game.outcome).toBe('playing');
  });

  it('imports beside a save of the same name, and refuses a truncated or foreign file', async () => {
    const { store, saves, notices, files, titles } = await setUp();
    await saves.saveAs('Yard');
    await saves.exportSlot(saves.cards[0].slot);
    const bytes = files.get('Yard.lampsave');
    await saves.importFile(new File([bytes], 'other.lampsave'));
    expect(await titles()).toEqual(['Yard', 'Yard (2)']);

    const before = new Map(store.kept);
    for (const content of [bytes.slice(0, -9), 'a letter', '']) {
      await saves.importFile(new File([content], 'bad.lampsave'));
      expect(notices.at(-1)).toMatch(/^“bad.lampsave” was not imported\. \w/);
    }
    expect(store.kept).toEqual(before);
  });

  it('lists a damaged save with its error, skips it for Continue, and deletes it alone', async () => {
    const { store, saves, titles } = await setUp();
    await saves.saveAs('Sound');
    await saves.quicksave();
    store.kept.set('quick hall', { not: 'bytes' });
    await saves.refresh();
    expect(saves.cards.map(({ error }) => typeof error)).toEqual(['undefined', 'string']);
    expect(saves.newest().title).toBe('Sound');
    expect(await saves.quickload()).toBe(false);
    await saves.remove('quick hall');
    expect(await titles()).toEqual(['Sound']);
  });
});

describe('autosave', () => {
  /** The seconds at which an autosave is due, if the effects of `trouble` run from the 59th second to the 61st. */
  async function savesWith(trouble: object[]): Promise<number[]> {
    const watcher = { is: 'Object', at: [9, 0, 9], props: { Alert: {} } };
    const game = await play({ entities: { me: start([0, 0, 0]), watcher } });
    const autosave = new Autosave(game);
    const times = [];
    while (game.tick < 66 * 60) {
      const calm = game.tick === 61 * 60 ? [{ do: 'set', target: 'watcher', field: 'Alert.meter', to: 0 }] : [];
      game.step({ buttons: 0, effects: game.tick >= 59 * 60 && game.tick < 61 * 60 ? trouble : calm });
      if (autosave.countTick()) times.push(Math.round(game.tick / 60));
    }
    return times;
  }

  it.each([
    ['all is calm', [], [60]],
    ['a guard hunts the player', [{ do: 'set', target: 'watcher', field: 'Alert.meter', to: 3 }], [64]],
    ['the player is being hurt', [{ do: 'damage', amount: 0.01 }], [64]],
    ['the player is in the air', ['Position.y', 'Gait.y'].map((field) => ({ do: 'set', field, to: 0.5 })), [64]],
    ['the player dies', [{ do: 'damage', amount: 100 }], []],
  ])('waits for a safe moment when %s', async (_, trouble, times) => {
    expect(await savesWith(trouble)).toEqual(times);
  });
});
