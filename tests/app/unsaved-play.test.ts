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
  ])('after %s, has something to lose or not', async (_, button, seconds, isAtStake) => {
    const { desk, asked, hold } = await setUp();
    hold(button, seconds);
    expect(await desk.confirmExit('quit')).toBe(!isAtStake);
    expect(asked).toHaveLength(Number(isAtStake));
  });

  it.each([
    ['a quicksave', ({ desk }) => desk.quicksave()],
    ['an autosave', ({ desk }) => desk.autosave()],
    ['a named save', ({ desk }) => desk.saveAs('Yard')],
    ['an export', ({ desk }) => desk.exportGame()],
    ['a loss', ({ game }) => game.step({ buttons: 0, effects: [{ do: 'end', outcome: 'lost' }] })],
    ['a win', ({ game }) => game.step({ buttons: 0, effects: [{ do: 'end', outcome: 'won' }] })],
  ])('asks nothing after %s', async (_, act) => {
    const harness = await setUp();
    harness.hold('forward', 1);
    await act(harness);
    expect(await harness.desk.confirmExit('restart')).toBe(true);
    expect(harness.asked).toEqual([]);
  });

  it('counts play during a write, a write that failed and a save that was deleted as unsaved', async () => {
    const { shelf, desk, hold } = await setUp();
    const saving = desk.quicksave();
    hold('forward', 1);
    await saving;
    expect(desk.hasUnsavedPlay).toBe(true);
    shelf.refusal = { name: 'QuotaExceededError', reads: false };
    await desk.quicksave();
    expect(desk.hasUnsavedPlay).toBe(true);
    shelf.refusal = undefined;
    await desk.saveAs('Yard');
    expect(desk.hasUnsavedPlay).toBe(false);
    await desk.remove('named Yard');
    expect(desk.hasUnsavedPlay).toBe(true);
  });

  it('saves first if told to, and replaces no other save', async () => {
    const { desk, answers, hold, titles } = await setUp();
    await desk.saveAs('Hall at 0:00');
    hold('forward', 1);
    answers.push('save');
    expect(await desk.confirmExit('quit')).toBe(true);
    expect(await titles()).toEqual(['Hall at 0:00 (2)', 'Hall at 0:00']);
  });

  it('asks again, and offers a file, if that save fails', async () => {
    const { shelf, desk, asked, answers, files, hold } = await setUp();
    hold('forward', 1);
    shelf.refusal = { name: 'QuotaExceededError', reads: false };
    answers.push('save', 'export', 'discard');
    expect(await desk.confirmExit('quit')).toBe(true);
    expect(asked.map(valuesOf)).toEqual([['save', 'discard'], ['save', 'export', 'discard'], ['discard']]);
    expect([...files.keys()]).toEqual(['Hall.lampsave']);
  });

  it('lets a trial go back to the editor unasked, and nowhere else', async () => {
    const { page, desk, hold } = await setUp();
    hold('forward', 1);
    expect(await desk.confirmExit('edit')).toBe(false);
    page.tracker.isTrial = true;
    expect([await desk.confirmExit('edit'), await desk.confirmExit('quit')]).toEqual([true, false]);
    page.tracker.reset();
    hold('forward', 1);
    expect(await desk.confirmExit('edit'), 'after starting again').toBe(false);
  });
});

describe('loading over unsaved play', () => {
  it('asks from the list, and can save first', async () => {
    const { game, desk, answers, hold, titles } = await setUp();
    const saved = game.hash();
    await desk.saveAs('Yard');
    hold('forward', 1);
    const played = game.hash();
    expect(await desk.load('named Yard')).toBe(false);
    expect(game.hash()).toBe(played);
    answers.push('save');
    await desk.load('named Yard');
    expect(game.hash()).toBe(saved);
    expect(await titles()).toEqual(['Hall at 0:00', 'Yard']);
  });

  it("asks nothing for this game's own quicksave, and asks for an earlier game's", async () => {
    const { desk, asked, begin, hold } = await setUp();
    await desk.quicksave();
    hold('forward', 1);
    expect(await desk.quickload()).toBe(true);
    expect(asked).toEqual([]);
    await begin();
    hold('forward', 1);
    expect(await desk.quickload()).toBe(false);
    expect(asked).toHaveLength(1);
  });

  it('asks nothing for a save that will not open', async () => {
    const { shelf, desk, asked, hold } = await setUp();
    shelf.kept.set('named Torn', new Uint8Array(9));
    hold('forward', 1);
    expect(await desk.load('named Torn')).toBe(false);
    expect(asked).toEqual([]);
  });

  it('asks before an imported file that storage will not keep', async () => {
    const { game, shelf, desk, asked, files, hold } = await setUp();
    shelf.refusal = { name: 'SecurityError', reads: true };
    await desk.exportGame();
    hold('forward', 1);
    const played = game.hash();
    await desk.importFile(new File([files.get('Hall.lampsave')], 'Hall.lampsave'));
    expect([asked.length, game.hash()]).toEqual([1, played]);
  });
});

describe('persistent storage', () => {
  const managerOf = (answer: () => Promise<boolean>) => ({ persisted: async () => false, persist: vi.fn(answer) });

  it('is asked for once, at the first save, and a grant ends the warning', async () => {
    const manager = managerOf(async () => true);
    const { desk } = await setUp(new Persistence(manager, false));
    expect(manager.persist).not.toHaveBeenCalled();
    await desk.autosave();
    await desk.quicksave();
    expect(manager.persist).toHaveBeenCalledOnce();
    expect(desk.durability.warning).toBeUndefined();
  });

  it('is not asked for while the question would interrupt play', async () => {
    const [manager, waiting] = [managerOf(async () => true), []];
    const { desk } = await setUp(new Persistence(manager, false, (task) => waiting.push(task)));
    await desk.autosave();
    await desk.quicksave();
    expect(manager.persist).not.toHaveBeenCalled();
    for (const task of waiting) task();
    expect(manager.persist).toHaveBeenCalledOnce();
  });

  it.each([
    ['refuses', async () => false],
    ['rejects', () => Promise.reject(new TypeError('sandboxed'))],
    ['leaves the question open', () => new Promise<boolean>(() => {})],
  ])('when the browser %s, saving works and the list advises exporting', async (_, answer) => {
    const { desk, told } = await setUp(new Persistence(managerOf(answer), false));
    await desk.quicksave();
    await settled();
    expect(told).toEqual(['Quicksaved.']);
    expect(desk.durability.warning).toContain('Export');
  });

  it('in a frame without it, says so at the first save and offers a file on leaving', async () => {
    const manager = managerOf(async () => false);
    const { desk, told, asked, hold } = await setUp(new Persistence(manager, true));
    await desk.quicksave();
    await desk.quicksave();
    expect(told).toEqual([expect.stringContaining('export it'), 'Quicksaved.']);
    hold('forward', 1);
    await desk.confirmExit('quit');
    expect(valuesOf(asked[0])).toContain('export');
  });
});

it('a second question cancels the first', async () => {
  const prompter = new Prompter({ pause: () => {}, show: () => {} });
  const ask = (value) => prompter.ask({ heading: '', text: '', answers: [{ value, text: '' }] });
  const answers = [ask(1), ask(2)];
  prompter.screen.choices[0].choose();
  expect(await Promise.all(answers)).toEqual([undefined, 2]);
  expect(prompter.screen).toBeUndefined();
});
