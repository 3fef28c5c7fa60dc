import { describe, expect, it } from 'vitest';
import { Autosave } from '../../src/app/saves/autosave.ts';
import { play, start } from '../play.ts';
import { setUp } from './save-harness.ts';

describe('saves', () => {
  it('keeps the quicksave, the autosave and a save named like either apart, newest first', async () => {
    const { game, desk, titles } = await setUp();
    const hash = game.hash();
    await desk.quicksave();
    game.step();
    await desk.autosave();
    await desk.saveAs('quick');
    await desk.saveAs('Quicksave');
    expect(await titles()).toEqual(['Quicksave', 'quick', 'Autosave', 'Quicksave']);
    await desk.quickload();
    expect(game.hash()).toBe(hash);
  });

  it('saves the moment of the key press, and loads it even if asked at once', async () => {
    const { game, desk } = await setUp();
    const hash = game.hash();
    void desk.quicksave();
    game.step();
    await desk.quickload();
    expect(game.hash()).toBe(hash);
  });

  it.each([
    ['QuotaExceededError', 'storage is full'],
    ['SecurityError', 'does not let this page use its storage'],
    ['UnknownError', 'storage failed (no)'],
  ])('says why a write failed with %s, and keeps the save before it', async (name, words) => {
    const { game, shelf, desk, told } = await setUp();
    const hash = game.hash();
    await desk.quicksave();
    game.step();
    shelf.refusal = { name, reads: false };
    await desk.quicksave();
    expect(told.at(-1)).toContain(`The game was not saved. The browser`);
    expect(told.at(-1)).toContain(words);
    await desk.quickload();
    expect(game.hash()).toBe(hash);
  });

  it('with storage denied, tells of autosaves once, and plays by files', async () => {
    const { game, shelf, desk, told, files, titles } = await setUp();
    shelf.refusal = { name: 'SecurityError', reads: true };
    for (let time = 0; time < 3; time++) await desk.autosave();
    expect(told).toHaveLength(1);
    expect(await titles()).toEqual([]);
    expect(desk.trouble).toContain('does not let this page use its storage');

    const hash = game.hash();
    await desk.exportGame();
    game.step();
    await desk.importFile(new File([files.get('Hall.lampsave')], 'Hall.lampsave'));
    expect(game.hash()).toBe(hash);
  });

  it('does not save a game that is lost', async () => {
    const { game, desk, told } = await setUp();
    await desk.quicksave();
    game.step({ buttons: 0, effects: [{ do: 'end', outcome: 'lost' }] });
    await desk.quicksave();
    expect(told.at(-1)).toBe('The game was not saved. This game is over.');
    await desk.quickload();
    expect(game.outcome).toBe('playing');
  });

  it('imports beside a save of the same name, and refuses a torn or foreign file', async () => {
    const { shelf, desk, told, files, titles } = await setUp();
    await desk.saveAs('Yard');
    await desk.exportSlot(desk.cards[0].slot);
    const bytes = files.get('Yard.lampsave');
    await desk.importFile(new File([bytes], 'other.lampsave'));
    expect(await titles()).toEqual(['Yard', 'Yard (2)']);

    const before = new Map(shelf.kept);
    for (const content of [bytes.slice(0, -9), 'a letter', '']) {
      await desk.importFile(new File([content], 'bad.lampsave'));
      expect(told.at(-1)).toMatch(/^“bad.lampsave” was not imported\. \w/);
    }
    expect(shelf.kept).toEqual(before);
  });

  it('lists a damaged save with its fault, passes it over for Continue, and deletes it alone', async () => {
    const { shelf, desk, titles } = await setUp();
    await desk.saveAs('Sound');
    await desk.quicksave();
    shelf.kept.set('quick hall', { not: 'bytes' });
    await desk.refresh();
    expect(desk.cards.map(({ fault }) => typeof fault)).toEqual(['undefined', 'string']);
    expect(desk.newest().title).toBe('Sound');
    expect(await desk.quickload()).toBe(false);
    await desk.remove('quick hall');
    expect(await titles()).toEqual(['Sound']);
  });
});

describe('autosave', () => {
  /** The seconds at which it asks for a save, while `trouble` goes on from the 59th second to the 61st. */
  async function savesWith(trouble: object[]): Promise<number[]> {
    const watcher = { is: 'Object', at: [9, 0, 9], props: { Alert: {} } };
    const game = await play({ entities: { me: start([0, 0, 0]), watcher } });
    const autosave = new Autosave(game);
    const times = [];
    while (game.tick < 66 * 60) {
      const calm = game.tick === 61 * 60 ? [{ do: 'set', target: 'watcher', field: 'Alert.meter', to: 0 }] : [];
      game.step({ buttons: 0, effects: game.tick >= 59 * 60 && game.tick < 61 * 60 ? trouble : calm });
      if (autosave.afterTick()) times.push(Math.round(game.tick / 60));
    }
    return times;
  }

  it.each([
    ['all is calm', [], [60]],
    ['someone hunts him', [{ do: 'set', target: 'watcher', field: 'Alert.meter', to: 3 }], [64]],
    ['he is being hurt', [{ do: 'damage', amount: 0.01 }], [64]],
    ['he is in the air', ['Position.y', 'Gait.y'].map((field) => ({ do: 'set', field, to: 0.5 })), [64]],
    ['he dies', [{ do: 'damage', amount: 100 }], []],
  ])('waits for a safe moment when %s', async (_, trouble, times) => {
    expect(await savesWith(trouble)).toEqual(times);
  });
});
