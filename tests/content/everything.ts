// A small level with something of each kind in it, and a scenario with each kind of step.
import { TWO_ROOMS } from '../play.ts';

const say = { do: 'say', target: '$player', text: ['text', ['var', 'n'], ' so far.'] };

export const LEVEL = {
  format: 1,
  name: 'Everything',
  moon: { yaw: 10, pitch: 40 },
  vars: { n: 0, word: 'a', flag: false },
  properties: { Luck: { points: 1, mood: 'calm' } },
  flavors: { Owes: { sum: 2 } },
  types: {
    Chime: { is: 'Stimulus', shows: {} },
    Lucky: { is: 'Meta', props: { Luck: { points: 2 } } },
    Monk: {
      is: 'Servant',
      with: ['Lucky'],
      without: ['Wet'],
      vars: { sins: 0 },
      props: { Brain: { tree: 'pace' }, Eyes: { lit: 10 }, Walker: { step: 0.4 }, Shape: { width: 0.6, height: 1.8 } },
      sources: [{ stimulus: 'Chime', via: 'radius', radius: 3, period: 0.1, firings: 3, intensity: 2 }],
      receptrons: [
        {
          id: 'hear',
          stimulus: 'Chime',
          min: 0,
          if: ['>', ['intensity'], 0],
          effects: [
            { do: 'amplify', times: 2, plus: 1 },
            { do: 'set', field: 'Luck.points', by: ['*', 2, ['random']] },
            { do: 'damage', amount: 1 },
          ],
        },
      ],
    },
  },
  patches: { Candle: { props: { Light: { radius: 3 } }, receptrons: [{ id: 'pinch', remove: true }] } },
  behaviours: {
    rest: { wait: 0.05 },
    pace: { select: [{ if: ['var', 'flag'], run: { tree: 'rest' } }, { sequence: [{ tree: 'rest' }, { try: say }] }] },
  },
  rooms: { ...TWO_ROOMS, yard: { min: [0, 0, 6], max: [6, 5, 9], sky: true, ambient: 0.2, floor: 'planks' } },
  solids: {
    steps: { min: [0, 0, 7], max: [1, 1, 9], shape: 'stairs', rises: '+z' },
    post: { min: [4, 0, 7], max: [4.5, 2, 7.5], shape: 'cylinder', yaw: 20 },
  },
  groups: {
    Alcove: {
      rooms: { room: { min: [-1, 0, -2], max: [1, 2.5, 0] } },
      entities: { candle: { is: 'Candle', at: [0, 0, -1] } },
      events: {
        snuff: {
          when: [{ trigger: 'start' }],
          effects: [{ do: 'stimulate', target: 'candle', stimulus: 'Water', intensity: 5 }],
        },
      },
    },
  },
  places: { nook: { group: 'Alcove', at: [3, 0, 0], yaw: 0, changes: { candle: { with: ['Lucky'] } } } },
  entities: {
    start: { is: 'PlayerStart', at: [3, 0, 5], yaw: 0, links: { Contains: ['arrows'] } },
    arrows: { is: 'WaterArrow', props: { Stack: { count: 3 } } },
    door: { is: 'Door', at: [6.2, 0, 3], yaw: 90, with: ['Locked'], props: { Door: { seconds: 1 } } },
    lever: { is: 'Lever', at: [5.9, 1.3, 1], links: { Controls: ['pause', 'both'] } },
    pause: { is: 'Delay', props: { Delay: { seconds: 0.1 } }, links: { Controls: ['both'] } },
    both: { is: 'And', links: { Controls: ['door', 'lift'] } },
    lift: { is: 'Lift', at: [2, 0, 8] },
    guard: { is: 'Guard', at: [8, 0, 1], links: { Patrol: ['corner'], Owes: [{ to: 'monk', sum: 3 }] } },
    corner: { is: 'Waypoint', at: [10, 0, 2], props: { Waypoint: { wait: 1 } } },
    monk: { is: 'Monk', at: [9, 0, 5], vars: { sins: 7 }, difficulty: ['normal', 'hard'] },
    crate: { is: 'Crate', at: [1, 0.5, 1], pitch: 10, scale: [1, 1, 1], props: { Physics: { mass: 20 } } },
    oil: { is: 'OilPuddle', at: [1, 0, 3], scale: 1 },
    relic: { is: 'Goblet', at: [4, 0, 4], usable: { if: ['==', ['alert', 'guard'], 0], otherwise: 'Not now.' } },
  },
  events: {
    begin: {
      when: [{ trigger: 'start' }, { trigger: 'command', name: 'again' }],
      vars: { times: 0 },
      effects: [
        { do: 'stimulate', target: 'lever', stimulus: 'Use' },
        { do: 'stimulate', target: 'oil', stimulus: 'Fire', intensity: 10 },
        { do: 'spawn', type: 'Bottle', at: [2, 1, 2], yaw: 30 },
        { do: 'give', target: '$player', type: 'FireArrow', count: 2 },
        { do: 'add', target: 'crate', meta: 'Wet', for: 0.1 },
        { do: 'link', target: 'monk', flavor: 'Owes', to: 'guard', data: { sum: ['+', 1, 2] } },
        { do: 'noise', target: 'crate', stimulus: 'Clatter', intensity: 20 },
        { do: 'move', target: 'crate', at: [1, 1, 2] },
        { do: 'signal', target: 'lever', state: false, after: 0.2 },
        { do: 'converse', lines: [{ who: 'monk', text: 'Hush.', seconds: 0.1, effects: [say] }] },
        { do: 'after', seconds: 0.1, effects: [{ do: 'set', var: 'flag', to: true }] },
      ],
    },
    clock: {
      when: [{ trigger: 'time', at: 0.05, every: 0.1 }],
      if: ['chance', 0.9],
      effects: [
        { do: 'set', var: 'n', by: 1 },
        { do: 'each', target: { is: 'Person', within: 20, nearest: 2 }, effects: [{ do: 'set', var: 'sins', by: 1 }] },
      ],
    },
    query: {
      when: [{ trigger: 'var', name: 'flag' }],
      once: true,
      effects: [
        { do: 'ask', text: 'Well?', options: [{ text: 'Yes.', effects: [{ do: 'objective', name: 'rich' }] }] },
      ],
    },
  },
  objectives: {
    relic: { text: 'Take it.', take: 'relic' },
    rich: { text: 'Get rich.', loot: 60, hidden: true, optional: true },
    mercy: { text: 'Spare them.', spare: 'Monk', failed: ['==', ['difficulty'], 'hard'], order: 2 },
    leave: { text: 'Leave.', reach: 'yard', final: true },
  },
  models: { block: { parts: [{ box: [1, 1, 1], at: [0, 0.5, 0], material: 'planks' }] } },
};

export const SCENARIO = {
  format: 1,
  level: 'level.json',
  seed: 3,
  difficulty: 'normal',
  steps: [
    { wait: 0.2 },
    { choose: 'Yes.' },
    { save: 'a' },
    { do: 'stimulate', target: 'guard', stimulus: 'Slash', intensity: 20 },
    { select: 'WaterArrow' },
    { lookAt: 'relic' },
    { press: 'use', holding: ['crouch'] },
    { hold: ['attack'], for: 0.1 },
    { rewind: 0.05 },
    { command: 'again' },
    { until: ['>', ['var', 'n'], 0], within: 1 },
    { load: 'a' },
    {
      replay: [
        [2, 1, [100, 200]],
        [1, 0, { select: 'FireArrow', effects: [say], typed: ['again'], choose: 1 }],
      ],
    },
    { walkTo: [3, 0, 4.5] },
    { expect: ['==', ['outcome'], 'playing'] },
  ],
};
