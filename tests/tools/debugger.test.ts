import { describe, expect, it } from 'vitest';
import { IDLE } from '../../src/game/core/command.ts';
import { SYSTEMS } from '../../src/game/systems.ts';
import { Timeline } from '../../src/game/time/timeline.ts';
import { ZERO } from '../../src/space/math/vector.ts';
import { Debugger } from '../../src/tools/debugger/debugger.ts';
import { FreeCamera } from '../../src/tools/debugger/free-camera.ts';
import { SystemProfiler } from '../../src/tools/debugger/system-profiler.ts';
import { NO_FILTER, deliveryHistogram, latestDeliveries } from '../../src/tools/filter.ts';
import { play } from '../play.ts';
import { LIGHT_THE_ROPE, TRAP } from './trap.ts';

/** Opens a debugger on the trap level at tick 10. */
async function open() {
  const game = await play(TRAP);
  const timeline = new Timeline(game);
  const run = (...effects) => timeline.step({ ...IDLE, effects });
  const wait = (ticks) => Array.from({ length: ticks }, () => run());
  const tool = new Debugger({
    mission: game.level as never,
    timeline,
    camera: undefined,
    look: { yaw: 0, pitch: 0 },
    step: run,
    seek: (tick) => timeline.seek(tick),
    run: (orders) => timeline.step({ ...IDLE, ...orders }),
    freePointer: () => {},
  });
  wait(10 - game.tick);
  const historyOf = (id, propertyName, fieldName) => {
    const property = game.level.scope.property(propertyName);
    tool.showFieldHistory(game.world.named(id), {
      property,
      field: property.fields.find(({ name }) => name === fieldName),
    });
    return tool.fieldHistory.search;
  };
  return { game, timeline, tool, run, wait, pastOf: historyOf };
}

function finish(search) {
  while (search.advance());
  return search.writes;
}

describe('what changed', () => {
  it('lists own and inherited values, links, and created and destroyed entities', async () => {
    const { tool, run, wait } = await open();
    tool.transport.toggleMark();
    run(LIGHT_THE_ROPE);
    run(
      { do: 'remove', target: 'dummy', meta: 'Padded' },
      { do: 'link', target: 'dummy', flavor: 'Controls', to: 'start' },
      { do: 'destroy', target: 'rope' },
      { do: 'spawn', type: 'Dummy', at: [4, 0, 4] },
    );
    wait(3);
    const changed = tool.changes();
    expect(changed.find(({ name }) => name === 'dummy').changes).toEqual(
      expect.arrayContaining(
        [
          { what: 'is', before: 'Padded, Meta', after: '' },
          { what: 'Health.points', before: '100', after: '30', origin: 'own' },
          { what: 'Label.text', before: '“padded dummy”', after: '“dummy”', origin: 'Dummy' },
          { what: 'Controls → start', before: '' },
        ].map((change) => expect.objectContaining(change)),
      ),
    );
    expect(changed.find(({ name }) => name === 'rope').status).toBe('destroyed');
    expect(changed.find(({ name }) => name.startsWith('Dummy#')).status).toBe('made');
    expect(changed.map(({ name }) => name)).not.toContain('start');
  });

  it("lists only those of a link's fields that differ", async () => {
    const { tool, run } = await open();
    run({ do: 'link', target: 'dummy', flavor: 'Hangs', to: 'rope' });
    run({ do: 'link', target: 'dummy', flavor: 'Hangs', to: 'rope', data: { length: 3 } });
    expect(tool.changes().find(({ name }) => name === 'dummy').changes).toEqual([
      { what: 'Hangs → rope', before: 'length\u00a01', after: 'length\u00a03', origin: '' },
    ]);
  });

  it('reads from the earlier moment to the later, whichever is marked', async () => {
    const { tool, run } = await open();
    run(LIGHT_THE_ROPE);
    const forwards = tool.changes();
    tool.transport.toggleMark();
    tool.transport.seek(10);
    expect(tool.changes()).toEqual(forwards);
  });

  it('drops a mark whose tick has been overwritten', async () => {
    const { tool, wait } = await open();
    tool.transport.toggleMark();
    tool.transport.seek(5);
    expect(tool.transport.mark).toBe(10);
    wait(8);
    expect(tool.transport.mark).toBeUndefined();
  });
});

describe("a field's history", () => {
  it('names the receptron or the system behind each value, and leaves the game alone', async () => {
    const { game, run, wait, pastOf: historyOf } = await open();
    run(LIGHT_THE_ROPE);
    wait(5);
    run({ do: 'set', target: 'dummy', field: 'Health.points', to: 90 }, LIGHT_THE_ROPE);
    const hash = game.hash();
    const bruise = { text: 'receptron bruise of Dummy, on Bash 140', delivery: { parent: { receiverName: 'rope' } } };
    expect(finish(historyOf('dummy', 'Health', 'points'))).toMatchObject([
      { tick: 11, before: 100, after: 30, writers: [bruise] },
      { tick: 17, before: 30, after: 20, writers: [{ text: 'system runCommandEffects' }, bruise] },
    ]);
    expect(game.hash()).toBe(hash);
  });

  it('follows an inherited value, new ticks, and a history that is overwritten', async () => {
    const { tool, run, wait, pastOf: historyOf } = await open();
    const search = historyOf('dummy', 'Label', 'text');
    expect(finish(search)).toEqual([]);
    run({ do: 'remove', target: 'dummy', meta: 'Padded' });
    run({ do: 'destroy', target: 'dummy' });
    expect(finish(search)).toMatchObject([
      { tick: 11, after: 'dummy', origin: 'Dummy' },
      { tick: 12, after: undefined },
    ]);
    tool.transport.seek(10);
    expect(finish(search)).toHaveLength(2);
    wait(4);
    expect(finish(search)).toEqual([]);
  });
});

describe('the timeline', () => {
  it('steps through its future without losing it, and plays on at the end', async () => {
    const { game, timeline, tool } = await open();
    tool.transport.seek(8);
    tool.transport.stepForward();
    expect([game.tick, timeline.newest, tool.transport.timeScale]).toEqual([9, 10, 0]);
    tool.transport.stepForward();
    tool.transport.stepForward();
    expect([game.tick, timeline.newest]).toEqual([11, 11]);
  });

  it('filters by a stimulus with its subtypes, and by a part of a name', async () => {
    const { game, timeline, run, wait } = await open();
    run(LIGHT_THE_ROPE);
    wait(10);
    const receivers = (filter, until = game.tick) =>
      latestDeliveries(timeline, { ...NO_FILTER, ...filter }, until, 9).map(({ receiverName }) => receiverName);
    const blows = { ...NO_FILTER, stimulus: game.world.type('Blow') };
    expect(receivers(blows)).toEqual(['dummy']);
    expect(receivers(blows, 10)).toEqual([]);
    expect(receivers({ entity: 'ROP' })).toEqual(['dummy', 'rope']);
    expect(deliveryHistogram(timeline, blows, 3).map(({ count }) => count)).toEqual([0, 1, 0]);
  });
});

describe('the console', () => {
  it.each([
    ['["get", "dummy", "Health.points"]', 'value', /^100$/, 10],
    ['true', 'value', /^true$/, 10],
    [JSON.stringify(LIGHT_THE_ROPE), 'ran', /tick 11/, 11],
    [JSON.stringify([LIGHT_THE_ROPE, LIGHT_THE_ROPE]), 'ran', /tick 11/, 11],
    ['["get", "dumy", "Health.points"]', 'fault', /Did you mean "dummy"/, 10],
    [JSON.stringify([LIGHT_THE_ROPE, { do: 'destory' }]), 'fault', /Did you mean "destroy"/, 10],
    ['["get", ', 'fault', /not JSON/, 10],
    ['null', 'fault', /Expected/, 10],
    ['[]', 'fault', /needs an operator/, 10],
  ])('answers %s', async (line, kind, answer, tick) => {
    const { game, tool } = await open();
    tool.console.enter(line);
    expect(tool.console.entries).toMatchObject([{ kind, answer: expect.stringMatching(answer) }]);
    expect(game.tick).toBe(tick);
  });

  it('sends a bare word as a named command', async () => {
    const { timeline, tool } = await open();
    tool.console.enter(' daylight ');
    expect(timeline.commandAt(11).typed).toEqual(['daylight']);
  });
});

it('flies the free camera the way that it faces', () => {
  const camera = new FreeCamera(ZERO, 0, 0);
  camera.turn(900, 0);
  camera.fly((action) => action === 'forward', 1);
  camera.fly((action) => action === 'right', 0.5);
  expect(camera.eye).toEqual({ x: expect.closeTo(4), y: expect.closeTo(0), z: expect.closeTo(2) });
});

describe('the time of each system', () => {
  it('is measured only while the overlay is open', async () => {
    const { game, tool, run } = await open();
    expect(game.probe).toBeUndefined();
    tool.open();
    run(LIGHT_THE_ROPE);
    tool.afterTick();
    const names = tool.profiler.systems().map(({ name }) => name);
    expect(new Set(names)).toEqual(new Set(['(receptrons)', ...SYSTEMS.map(([name]) => name)]));
    tool.close();
    expect(game.probe).toBeUndefined();
  });

  it('is a mean and a worst over the last second, slowest first, with nothing from between the ticks', () => {
    let now = 0;
    const profiler = new SystemProfiler(() => now);
    for (let tick = 0; tick < 70; tick++) {
      now += 1000;
      profiler.beforeSystems();
      now += 1;
      profiler.afterSystem('steady');
      now += tick === 5 ? 900 : tick === 30 ? 120 : 0;
      profiler.afterSystem('spiky');
      profiler.afterTick();
    }
    expect(profiler.systems()).toEqual([
      { name: 'spiky', mean: 2, worst: 120 },
      { name: 'steady', mean: 1, worst: 1 },
    ]);
    expect(profiler.total()).toMatchObject({ mean: 3, worst: 121 });
  });
});
