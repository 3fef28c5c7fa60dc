import { describe, expect, it } from 'vitest';
import { start } from '../play.ts';
import { tap } from './keys.ts';
import { watch } from './watch.ts';

const entities = { me: start([0, 0, 0]) };
const set = (to: number) => ({ do: 'set', var: 'n', to });
const reaches = (n: number) => ['>=', ['var', 'n'], n];

describe('objectives', () => {
  const objectives = {
    one: { text: 'One.', done: reaches(1) },
    last: { text: 'Last.', done: reaches(9) },
    modest: { text: 'Modest.', failed: reaches(2), optional: true },
    secret: { text: 'Secret.', done: false, hidden: true, optional: true },
  };
  const level = { vars: { n: 0 }, objectives, entities };
  const told = ({ news }) => news.map(({ change, objective }) => `${change} ${objective.text}`);

  it('are listed while Tab is held', async () => {
    const { controls, run } = await watch(level);
    expect(run(1).objectives).toEqual([]);
    controls.press('Tab');
    expect(run(1).objectives.map(({ text }) => text)).toEqual(['Last.', 'Modest.', 'One.']);
  });

  it('give one notice and one sound for each change', async () => {
    const { hudReader, run } = await watch(level);
    const after = (ticks: number, ...effects: object[]) => [told(run(ticks, ...effects)), hudReader.takeSounds()];
    expect(after(5)).toEqual([[], []]);
    expect(after(5, set(1))).toEqual([['done One.'], ['objectiveDone']]);
    expect(after(5, set(2))).toEqual([['done One.', 'failed Modest.'], ['objectiveFailed']]);
    expect(after(360)).toEqual([[], []]);
    expect(after(5, { do: 'objective', name: 'secret' })).toEqual([['new Secret.'], ['objectiveNew']]);
    expect(after(5, set(9))[1]).toEqual([]);
  });

  it('reopen silently after a rewind, and give a notice when done again', async () => {
    const { hudReader, run, seek } = await watch(level);
    run(600);
    run(10, set(1), { do: 'objective', name: 'secret' });
    hudReader.takeSounds();
    seek(590);
    seek(20);
    expect([told(run(1)), hudReader.takeSounds()]).toEqual([['reopened One.'], []]);
    expect([told(run(1, set(1))), hudReader.takeSounds()]).toEqual([['done One.'], ['objectiveDone']]);
  });

  it('are listed for a moment after a load, with no notice of what was done before it', async () => {
    const { hudReader, run } = await watch(level, [{ wait: 1 }, set(1), { wait: 1 }]);
    const hudState = run(1);
    expect(hudState.objectives.map(({ state }) => state)).toEqual(['open', 'open', 'done']);
    expect([hudState.news, hudReader.takeSounds(), run(240).objectives]).toEqual([[], [], []]);
  });
});

describe('a question', () => {
  const options = [1, 2, 3].map((n) => ({ text: `Option ${n}`, if: n !== 1, effects: [set(n)] }));
  const ask = { do: 'ask', text: 'Which?', options };

  async function asked(...held: string[]) {
    const all = await watch({ vars: { n: 0 }, entities });
    for (const code of held) all.controls.press(code);
    all.run(2, ask);
    const answer = () => (all.run(1), all.game.evaluate(['var', 'n']));
    return { ...all, answer };
  }

  it.each([
    [['Digit1'], 2],
    [['Numpad2'], 3],
    [['ArrowDown', 'KeyF'], 2],
    [['ArrowUp', 'Mouse0'], 3],
    [['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter'], 2],
    [['Enter', 'Enter'], 2],
    [['Digit3'], 0],
    [['KeyF', 'Mouse0', 'Mouse0', 'Mouse2'], 0],
  ])('takes %j for option %i', async (keys, option) => {
    const { controls, answer } = await asked();
    expect(controls.isAwaitingAnswer).toBe(true);
    tap(controls, ...keys);
    expect([controls.isAwaitingAnswer, answer()]).toEqual([option === 0, option]);
  });

  it('is not answered by a key that was held before, even through a pause', async () => {
    const { controls, read } = await asked('KeyF', 'Digit1');
    controls.cycleTool(1);
    controls.press('KeyF');
    controls.press('Digit1');
    controls.releaseAll();
    controls.press('KeyF', true);
    expect(read().question).toMatchObject({ text: 'Which?', marked: 0 });
  });

  it('keeps the answering key out of the game until it is let go', async () => {
    const { controls } = await asked();
    controls.cycleTool(1);
    controls.press('KeyF');
    controls.press('KeyF');
    expect(controls.nextCommand()).toEqual({ buttons: 0, look: { yaw: 0, pitch: 0 }, choose: 2 });
    controls.press('KeyF');
    expect(controls.nextCommand()).toEqual({ buttons: 0, look: { yaw: 0, pitch: 0 } });
  });

  it('is asked again, with nothing highlighted, after a rewind', async () => {
    const { controls, answer, seek } = await asked();
    tap(controls, 'ArrowDown', 'Enter');
    expect(answer()).toBe(2);
    expect(seek(2).question).toMatchObject({ text: 'Which?', marked: undefined });
    expect(seek(0).question).toBeUndefined();
  });
});
