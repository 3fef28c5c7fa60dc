import { describe, expect, it, vi } from 'vitest';
import { Persistence } from '../../src/app/saves/persistence.ts';
import { Prompter } from '../../src/app/screens/prompter.ts';
import { setUp } from './save-harness.ts';

const valuesOf = ({ answers }) => answers.map(({ value }) => value);
const settled = () => new Promise((resolve) => setTimeout(resolve));

describe('leaving a game', () => {
  it.each([
    ['waiting', undefined, 5, false],
    ['crouching', 'crouch', 5, false],
    ['a step', 'forward', 0.2, false],
    ['a walk', 'forward', 1, true],
    ['one use', 'use', 0.01, true],
    ['one blow', 'attack', 0.01, true],
  ])('after %s, prompts only if there is unsaved play', async (_, button, seconds, isAtStake) => {
    const { saves, asked, hold } = await setUp();
    hold(button, seconds);
    expect(await saves.confirmExit('quit')).toBe(!isAtStake);
    expect(asked).toHaveLength(Number(isAtStake));
  });

  it.each([
    ['a quicksave', ({ saves }) => saves.quicksave()],
    ['an autosave', ({ saves }) => saves.autosave()],
    ['a named save', ({ saves }) => saves.saveAs('Yard')],
    ['an export', ({ saves }) => saves.exportGame()],
    ['a loss', ({ game }) => game.step({ buttons: 0, effects: [{ do: 'end', outcome: 'lost' }] })],
    ['a win', ({ game }) => game.step({ buttons: 0, effects: [{ do: 'end', outcome: 'won' }] })],
  ])('asks nothing after %s', async (_, act) => {
    const harness = await setUp();
    harness.hold('forward', 1);
    await act(harness);
    expect(await harness.saves.confirmExit('restart')).toBe(true);
    expect(harness.asked).toEqual([]);
  });

  it('counts play during a write, a write that failed and a save that was deleted as unsaved', async () => {
    const { store, saves, hold } = await setUp();
    const saving = saves.quicksave();
    hold('forward', 1);
    await saving;
    expect(saves.hasUnsavedPlay).toBe(true);
    store.refusal = { name: 'QuotaExceededError', reads: false };
    await saves.quicksave();
    expect(saves.hasUnsavedPlay).toBe(true);
    store.refusal = undefined;
    await saves.saveAs('Yard');
    expect(saves.hasUnsavedPlay).toBe(false);
    await saves.remove('named Yard');
    expect(saves.hasUnsavedPlay).toBe(true);
  });

  it('saves first if told to, and replaces no other save', async () => {
    const { saves, answers, hold, titles } = await setUp();
    await saves.saveAs('Hall at 0:00');
    hold('forward', 1);
    answers.push('save');
    expect(await saves.confirmExit('quit')).toBe(true);
    expect(await titles()).toEqual(['Hall at 0:00 (2)', 'Hall at 0:00']);
  });

  it('asks again, and offers a file, if that save fails', async () => {
    const { store, saves, asked, answers, files, hold } = await setUp();
    hold('forward', 1);
    store.refusal = { name: 'QuotaExceededError', reads: false };
    answers.push('save', 'export', 'discard');
    expect(await saves.confirmExit('quit')).toBe(true);
    expect(asked.map(valuesOf)).toEqual([['save', 'discard'], ['save', 'export', 'discard'], ['discard']]);
    expect([...files.keys()]).toEqual(['Hall.lampsave']);
  });

  it('lets a playtest return to the editor with no prompt, but asks before any other exit', async () => {
    const { page, saves, hold } = await setUp();
    hold('forward', 1);
    expect(await saves.confirmExit('edit')).toBe(false);
    page.tracker.isPlaytest = true;
    expect([await saves.confirmExit('edit'), await saves.confirmExit('quit')]).toEqual([true, false]);
    page.tracker.reset();
    hold('forward', 1);
    expect(await saves.confirmExit('edit'), 'after starting again').toBe(false);
  });
});

describe('loading over unsaved play', () => {
  it('asks from the list, and can save first', async () => {
    const { game, saves, answers, hold, titles } = await setUp();
    const saved = game.hash();
    await saves.saveAs('Yard');
    hold('forward', 1);
    const played = game.hash();
    expect(await saves.load('named Yard')).toBe(false);
    expect(game.hash()).toBe(played);
    answers.push('save');
    await saves.load('named Yard');
    expect(game.hash()).toBe(saved);
    expect(await titles()).toEqual(['Hall at 0:00', 'Yard']);
  });

  it("asks nothing for this game's own quicksave, and asks for an earlier game's", async () => {
    const { saves, asked, begin, hold } = await setUp();
    await saves.quicksave();
    hold('forward', 1);
    expect(await saves.quickload()).toBe(true);
    expect(asked).toEqual([]);
    await begin();
    hold('forward', 1);
    expect(await saves.quickload()).toBe(false);
    expect(asked).toHaveLength(1);
  });

  it('asks nothing for a save that will not open', async () => {
    const { store, saves, asked, hold } = await setUp();
    store.kept.set('named Torn', new Uint8Array(9));
    hold('forward', 1);
    expect(await saves.load('named Torn')).toBe(false);
    expect(asked).toEqual([]);
  });

  it('asks before an imported file that storage will not keep', async () => {
    const { game, store, saves, asked, files, hold } = await setUp();
    store.refusal = { name: 'SecurityError', reads: true };
    await saves.exportGame();
    hold('forward', 1);
    const played = game.hash();
    await saves.importFile(new File([files.get('Hall.lampsave')], 'Hall.lampsave'));
    expect([asked.length, game.hash()]).toEqual([1, played]);
  });
});

describe('persistent storage', () => {
  const managerOf = (answer: () => Promise<boolean>) => ({ persisted: async () => false, persist: vi.fn(answer) });

  it('is asked for once, at the first save, and a grant ends the warning', async () => {
    const manager = managerOf(async () => true);
    const { saves } = await setUp(new Persistence(manager, false));
    expect(manager.persist).not.toHaveBeenCalled();
    await saves.autosave();
    await saves.quicksave();
    expect(manager.persist).toHaveBeenCalledOnce();
    expect(saves.durability.warning).toBeUndefined();
  });

  it('is not asked for while the question would interrupt play', async () => {
    const [manager, waiting] = [managerOf(async () => true), []];
    const { saves } = await setUp(new Persistence(manager, false, (task) => waiting.push(task)));
    await saves.autosave();
    await saves.quicksave();
    expect(manager.persist).not.toHaveBeenCalled();
    for (const task of waiting) task();
    expect(manager.persist).toHaveBeenCalledOnce();
  });

  it.each([
    ['refuses', async () => false],
    ['rejects', () => Promise.reject(new TypeError('sandboxed'))],
    ['leaves the question open', () => new Promise<boolean>(() => {})],
  ])('when the browser %s, saving works and the list advises exporting', async (_, answer) => {
    const { saves, notices } = await setUp(new Persistence(managerOf(answer), false));
    await saves.quicksave();
    await settled();
    expect(notices).toEqual(['Quicksaved.']);
    expect(saves.durability.warning).toContain('Export');
  });

  it('in a frame without it, says so at the first save and offers a file on leaving', async () => {
    const manager = managerOf(async () => false);
    const { saves, notices, asked, hold } = await setUp(new Persistence(manager, true));
    await saves.quicksave();
    await saves.quicksave();
    expect(notices).toEqual([expect.stringContaining('export it'), 'Quicksaved.']);
    hold('forward', 1);
    await saves.confirmExit('quit');
    expect(valuesOf(asked[0])).toContain('export');
  });
});

it('a second prompt cancels the first', async () => {
  const prompter = new Prompter({ pause: () => {}, show: () => {} });
  const ask = (value) => prompter.ask({ heading: '', text: '', answers: [{ value, text: '' }] });
  const answers = [ask(1), ask(2)];
  prompter.screen.choices[0].choose();
  expect(await Promise.all(answers)).toEqual([undefined, 2]);
  expect(prompter.screen).toBeUndefined();
});
