import { describe, expect, test } from 'vitest';
import { objectivesOf } from '../../src/rules/events/objectives.ts';
import { questionOf } from '../../src/rules/events/questions.ts';
import { TWO_ROOMS, equal, get, is, near, play, problemsIn, start, stimulate, until, use, x, z } from '../play.ts';

const v = (name, ...who) => ['var', name, ...who];
const bump = (name = 'n', by = 1) => ({ do: 'set', var: name, by });
const digit = (n) => ({ do: 'set', var: 'n', to: ['+', ['*', v('n'), 10], n] });
const on = (trigger, keys, effects, more = {}) => ({ when: [{ trigger, ...keys }], effects, ...more });
const vars = { n: 0 };
const THROUGH_A_SAVE = [{ save: 'a' }, { load: 'a' }];

async function messagesOf(level, steps) {
  const said = [];
  await play(level, steps, ({ record }) => said.push(...record.cues.flatMap(({ text }) => text ?? [])));
  return said;
}

describe('events', () => {
  test('F2: the events of one tick run in the order of their ids, and each tests its "if" in its turn', async () => {
    const events = {
      c: on('start', {}, [digit(3)], { if: ['==', v('n'), 12] }),
      b: on('start', {}, [digit(2)]),
      a: on('time', { at: 0 }, [digit(1)]),
    };
    await play({ vars, events }, [equal(v('n'), 123), equal(['ran', 'c'], 1)]);
  });

  test('"time" repeats with "every"', async () => {
    await play({ vars, events: { tick: on('time', { at: 1, every: 2 }, [bump()]) } }, [
      { wait: 5.5 },
      equal(v('n'), 3),
    ]);
  });

  test('E2: a stimulus that no receptron takes still fires, with its receiver, source and intensity', async () => {
    const entities = {
      stone: { is: 'Object', at: [1, 1, 0] },
      well: { is: 'Object', at: [0, 1, 0], sources: [{ stimulus: 'Frost', via: 'radius', radius: 2, intensity: 7 }] },
    };
    const effects = [
      { ...bump('n', ['intensity']), if: ['all', ['same', '$self', 'stone'], ['same', '$source', 'well']] },
    ];
    await play({ vars, entities, events: { e: on('stimulated', { stimulus: 'Frost' }, effects) } }, [equal(v('n'), 7)]);
  });

  test('E3: "entered" and "left" do not fire for what is there at the start, nor for what is carried', async () => {
    const entities = {
      start: start([3, 0, 3], -90),
      crate: { is: 'Crate', at: [4.2, 0, 3] },
      bench: { is: 'Crate', at: [11, 0, 5] },
    };
    const events = {
      in: on('entered', { room: 'east' }, [bump()]),
      out: on('left', { room: 'west', is: 'Crate' }, [bump('n', 10)]),
    };
    await play({ rooms: TWO_ROOMS, vars, entities, events }, [
      { wait: 1 },
      ...use('crate'),
      equal(v('n'), 0),
      { lookAt: [12, 1.5, 3] },
      { hold: ['forward'], for: 2.5 },
      equal(['in', '$player', 'east'], true),
      equal(v('n'), 1),
      ...THROUGH_A_SAVE,
      { press: 'use' },
      equal(v('n'), 12),
    ]);
  });

  test('pick-ups, alerts, removals and happenings are triggers', async () => {
    const entities = {
      start: start([0, 0, 0]),
      cup: { is: 'Goblet', at: [0, 1, -1] },
      torch: { is: 'Torch', at: [5, 2, 5] },
      guard: { is: 'Guard', at: [8, 0, 8], yaw: -135 },
    };
    const events = {
      a: on('taken', { who: 'cup' }, [digit(1)], { if: ['same', '$source', '$player'] }),
      b: on('removed', { meta: 'Burning' }, [digit(2)]),
      c: on('happened', { what: 'wentOut' }, [digit(3)]),
      d: on('alerted', { level: 2, is: 'Guard' }, [digit(4)]),
    };
    await play({ vars, entities, events }, [
      ...use('cup'),
      stimulate('torch', 'Water'),
      stimulate('guard', 'Bash', 15),
      { wait: 1 },
      equal(v('n'), 1234),
    ]);
  });

  test('an event and an entity have variables of their own', async () => {
    const count = on('command', { name: 'go' }, [bump('mine'), { do: 'set', var: 'n', by: v('mine') }], {
      vars: { mine: 0 },
    });
    const level = {
      vars,
      types: { Monk: { is: 'Object', vars: { sins: 2 } } },
      entities: { abbot: { is: 'Monk', vars: { sins: 7 } }, novice: { is: 'Monk' } },
      events: { a: count, b: count, confess: on('var', { name: 'sins' }, [bump('n', ['*', 100, v('sins')])]) },
    };
    await play(level, [
      { command: 'go' },
      { command: 'go' },
      equal(v('n'), 6),
      { ...bump('sins'), target: 'novice' },
      ...THROUGH_A_SAVE,
      equal(['text', v('sins', 'abbot'), ' ', v('sins', 'novice'), ' ', v('n')], '7 3 306'),
    ]);
  });

  test('"each" makes every match $self', async () => {
    const entities = {
      a: { is: 'Crate', at: [0, 0, 0] },
      b: { is: 'Crate', at: [5, 0, 0] },
      c: { is: 'Barrel', at: [6, 0, 0] },
    };
    const effects = [{ do: 'add', meta: 'Wet', target: { is: 'Barrel', within: 2 } }, bump('n', x('$self'))];
    await play({ vars, entities }, [
      { do: 'each', target: { is: 'Crate' }, effects },
      near(v('n'), 5),
      equal(is('c', 'Wet'), true),
    ]);
  });

  test('"after" keeps its subject and its names through a save, and outlives its subject', async () => {
    const later = { do: 'after', seconds: 2, effects: [{ do: 'add', meta: 'Holy' }, bump('n', v('mine'))] };
    const level = {
      vars,
      entities: { a: { is: 'Object' }, b: { is: 'Object' } },
      events: { e: on('added', { meta: 'Wet' }, [later], { vars: { mine: 5 } }) },
    };
    await play(level, [
      { do: 'add', meta: 'Wet', target: { is: 'Object' } },
      { do: 'destroy', target: 'b' },
      { wait: 1.9 },
      ...THROUGH_A_SAVE,
      equal(v('n'), 0),
      { wait: 0.1 },
      equal(v('n'), 10),
      equal(is('a', 'Holy'), true),
    ]);
  });

  test('chance is seeded, and comes up about as often as it says', async () => {
    const events = {
      a: on('time', { every: 0 }, [bump()], { if: ['chance', 0.25] }),
      b: on('time', { every: 0 }, [{ do: 'oneOf', options: [[bump('m')], []] }]),
    };
    const run = () =>
      play({ vars: { n: 0, m: 0 }, events }, [{ wait: 20 }, near(v('n'), 300, 45), near(v('m'), 600, 55)]);
    expect((await run()).hash()).toBe((await run()).hash());
  });

  test('S7: events that trigger each other are cut, with delays or without, and other events go on', async () => {
    const again = { do: 'after', seconds: 0, effects: [bump('m')] };
    const events = {
      loop: on('var', { name: 'n' }, [bump(), bump()]),
      breed: on('var', { name: 'm' }, [again, again]),
      other: on('time', { at: 0.4 }, [{ do: 'end', outcome: 'won' }]),
    };
    const game = await play({ vars: { n: 0, m: 0 }, events }, [
      bump(),
      bump('m'),
      { wait: 0.4 },
      equal(['outcome'], 'won'),
    ]);
    expect([...game.record.warnings].join()).toMatch(/cut at the event loop.*waiting 1000 times/);
    expect(game.world.entities.liveCount).toBeLessThan(2100);
  });
});

describe('conversations, choices and messages', () => {
  const pair = {
    start: start([0, 0, 9]),
    ann: { is: 'Servant', at: [0, 0, 0] },
    bob: { is: 'Servant', at: [1, 0, 0] },
  };
  const lines = [
    { who: 'ann', text: 'Cold.', seconds: 1 },
    { who: 'bob', text: 'Very.', seconds: 1 },
    { who: 'ann', text: 'The key is under the mat.', effects: [bump()] },
  ];

  test('a conversation goes line by line, through a save', async () => {
    const steps = [
      { do: 'converse', lines },
      { wait: 1.5 },
      ...THROUGH_A_SAVE,
      equal(v('n'), 0),
      { wait: 1 },
      equal(v('n'), 1),
    ];
    expect(await messagesOf({ vars, entities: pair }, steps)).toEqual(lines.map(({ text }) => text));
  });

  test('a conversation stops when a speaker is knocked out', async () => {
    const steps = [
      { do: 'converse', lines },
      { do: 'add', meta: 'Unconscious', target: 'bob' },
      { wait: 3 },
      equal(v('n'), 0),
    ];
    await play({ vars, entities: pair }, steps);
  });

  test('a choice offers the options whose conditions hold, and runs the one chosen', async () => {
    const options = [
      { text: 'Bribe him', if: ['>', v('n'), 0], effects: [digit(1)] },
      { text: 'Run', effects: [digit(2)] },
    ];
    const ask = { do: 'ask', text: 'Well?', options };
    expect(questionOf(await play({ vars }, [ask]))).toEqual({ text: 'Well?', options: [{ number: 2, text: 'Run' }] });
    await expect(play({ vars }, [ask, { choose: 'Bribe him' }])).rejects.toThrow('The options are "Run"');
    const game = await play({ vars }, [
      ask,
      ...THROUGH_A_SAVE,
      { choose: 'Run' },
      ask,
      { choose: 'Bribe him' },
      equal(v('n'), 21),
    ]);
    expect(questionOf(game)).toBeUndefined();
  });

  test('an entity that is not usable says why, and does nothing', async () => {
    const lever = { is: 'Lever', at: [0, 1.4, -1], usable: { if: ['>', v('n'), 0], otherwise: 'Rusted fast.' } };
    const steps = [
      ...use('lever'),
      equal(get('lever', 'Switch.on'), false),
      bump(),
      ...use('lever'),
      equal(get('lever', 'Switch.on'), true),
    ];
    expect(await messagesOf({ vars, entities: { start: start([0, 0, 0]), lever } }, steps)).toEqual(['Rusted fast.']);
  });
});

describe('objectives', () => {
  const entities = {
    start: start([3, 0, 3]),
    cup: { is: 'Goblet', at: [10, 1, 3] },
    cook: { is: 'Servant', at: [1, 0, 1], props: { Brain: null, Eyes: null } },
  };
  const level = (objectives, more = {}) => ({ rooms: TWO_ROOMS, vars, entities, objectives, ...more });
  const heist = {
    cup: { text: 'Take the cup.', take: 'cup' },
    rich: { text: 'Steal 60.', loot: 60 },
    leave: { text: 'Get out.', reach: 'west', final: true },
    mercy: { text: 'Kill nobody.', spare: 'Person' },
  };
  const state = (name, expected) => equal(['objective', name], expected);
  const fetchCup = [{ walkTo: 'cup' }, ...use('cup')];

  test('a final objective counts only after the others, and then the mission is won', async () => {
    const steps = [
      state('leave', 'open'),
      ...fetchCup,
      state('cup', 'done'),
      state('rich', 'done'),
      equal(['outcome'], 'playing'),
    ];
    await play(level(heist), [...steps, { walkTo: [3, 0, 3] }, equal(['outcome'], 'won'), state('mercy', 'done')]);
  });

  test('a killing fails "spare", and a prize that is destroyed fails "take"', async () => {
    await play(level(heist), [stimulate('cook', 'Slash', 500), state('mercy', 'failed'), equal(['outcome'], 'lost')]);
    await play(level(heist), [{ do: 'destroy', target: 'cup' }, state('cup', 'failed'), equal(['outcome'], 'lost')]);
  });

  test('being seen fails "unseen", which costs nothing if it is optional', async () => {
    const lit = {
      ...entities,
      guard: { is: 'Guard', at: [3, 0, 0.5], yaw: 180 },
      torch: { is: 'Torch', at: [3, 2, 4] },
    };
    const objectives = { ghost: { text: 'Be a ghost.', unseen: true, optional: true }, cup: heist.cup };
    await play(level(objectives, { entities: lit }), [
      until(['==', ['objective', 'ghost'], 'failed'], 5),
      equal(['outcome'], 'playing'),
    ]);
  });

  test('an irreversible objective stays done, and any other reopens', async () => {
    const odd = { text: '', done: ['==', v('n'), 1] };
    const objectives = { a: odd, b: { ...odd, irreversible: true }, cup: heist.cup };
    await play(level(objectives), [bump(), state('a', 'done'), bump(), state('a', 'open'), state('b', 'done')]);
  });

  test('a hidden objective is revealed by an event, or when nothing else is left; a cancelled one is not required', async () => {
    const objectives = {
      cup: heist.cup,
      twist: { text: 'Count to one.', done: ['==', v('n'), 1], hidden: true },
      last: { text: 'Count to nine.', done: ['==', v('n'), 9], hidden: true },
    };
    const events = { turn: on('objective', { name: 'cup' }, [{ do: 'objective', name: 'twist' }]) };
    const known = async (steps) =>
      objectivesOf(await play(level(objectives, { events }), steps)).map(({ text }) => text);
    expect(await known([])).toEqual(['Take the cup.']);
    expect(await known(fetchCup)).toEqual(['Take the cup.', 'Count to one.']);
    expect(await known([...fetchCup, bump()])).toHaveLength(3);
    await known([
      ...fetchCup,
      bump(),
      { do: 'objective', name: 'last', state: 'cancelled' },
      equal(['outcome'], 'won'),
    ]);
  });

  test('objectives and entities can belong to some difficulties alone', async () => {
    const more = { entities: { ...entities, extra: { is: 'Crate', at: [1, 0, 5], difficulty: ['hard'] } } };
    const objectives = { cup: heist.cup, mercy: { ...heist.mercy, difficulty: ['hard'] } };
    const [normal, hard] = await Promise.all(
      ['normal', 'hard'].map((difficulty) => play(level(objectives, more), [], undefined, { difficulty })),
    );
    expect([normal, hard].map((game) => [objectivesOf(game).length, game.evaluate(['exists', 'extra'])])).toEqual([
      [1, false],
      [2, true],
    ]);
  });
});

describe('groups', () => {
  const Cell = {
    rooms: { room: { min: [0, 0, -4], max: [2, 3, 0] } },
    solids: { ramp: { min: [0, 0, -4], max: [2, 1, -2], shape: 'ramp', rises: '-z' } },
    entities: {
      lever: { is: 'Lever', at: [1, 1, -1], links: { Controls: ['torch'] } },
      torch: { is: 'Torch', at: [1, 2, -3], without: ['Burning'] },
    },
    events: {
      lit: on('added', { meta: 'Burning', who: 'torch' }, [
        { do: 'after', seconds: 0.1, effects: [{ do: 'move', target: 'lever', at: [1, 1, -2] }] },
      ]),
    },
  };

  test('each place has its own rooms, wiring and events, moved and turned, and can be wired to the level', async () => {
    const level = {
      groups: { Cell, Pair: { places: { left: { group: 'Cell' }, right: { group: 'Cell', at: [3, 0, 0] } } } },
      places: {
        a: { group: 'Cell', at: [20, 0, 0], yaw: 90, changes: { lever: { links: { Controls: ['b.right.torch'] } } } },
        b: { group: 'Pair', at: [40, 0, 0], yaw: 180 },
      },
    };
    const game = await play(level, [
      equal(['text', x('a.torch'), ' ', z('a.torch'), ' ', x('b.right.torch'), ' ', z('b.right.torch')], '17 -1 36 3'),
      equal(['in', 'a.torch', 'a.room'], true),
      stimulate('a.lever', 'Use'),
      equal(
        ['text', is('a.torch', 'Burning'), is('b.left.torch', 'Burning'), is('b.right.torch', 'Burning')],
        'truefalsetrue',
      ),
      ...THROUGH_A_SAVE,
      { wait: 0.2 },
      equal(['text', x('a.lever'), ' ', z('b.right.lever'), ' ', z('b.left.lever')], '18 2 1'),
    ]);
    expect(game.space.terrain.solids.map(({ id, rises }) => [id, rises])).toEqual([
      ['a.ramp', '-x'],
      ['b.left.ramp', '+z'],
      ['b.right.ramp', '+z'],
    ]);
  });

  test.each([
    [{ a: { group: 'Ring' } }, '"Ring" is placed inside itself'],
    [{ a: { group: 'Cell', changes: { leaver: {} } } }, 'Did you mean "lever"?'],
  ])('%j is refused', async (places, message) => {
    const groups = { Cell, Ring: { places: { again: { group: 'Ring' } } } };
    expect(await problemsIn({ format: 1, groups, places })).toContainEqual(expect.stringContaining(message));
  });
});
