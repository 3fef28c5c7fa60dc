import { expect, test } from 'vitest';
import { ScenarioRun } from '../../src/content/scenario/scenario-run.ts';
import { compileStep } from '../../src/content/scenario/steps.ts';
import { IDLE } from '../../src/game/core/command.ts';
import { Simulation } from '../../src/game/simulation.ts';
import type { Difficulty } from '../../src/rules/globals.ts';
import { SourceContext } from '../../src/rules/language/source-context.ts';
import { equal, get, health, is, near, not, stimulate, until, use, y } from '../play.ts';
import { load } from '../scenario-files.ts';

const { level } = await load('tests/routes/counting-house-elements.json');
const SITE = new SourceContext(level.scope, ({ message }) => expect.fail(message));

/** Plays from the given position, with all people removed except those named. Returns every message shown. */
function playFrom(at: number[], steps: object[], people: string[] = [], difficulty: Difficulty = 'normal'): string {
  const messages: string[] = [];
  const game = new Simulation(level, 0, difficulty);
  const onTick = () =>
    messages.push(...game.record.cues.filter((cue) => cue.kind === 'message').map((cue) => cue.text));
  const playing = new ScenarioRun(level, game, { rewinds: false, onTick });
  const where = not(['any', false, ...people.map((person) => ['same', '$it', person])]);
  const opening = [{ do: 'destroy', target: { is: 'Resident', where } }, ...goTo(at)];
  for (const step of [...opening, ...steps]) compileStep(step, SITE)(playing);
  return messages.join('\n');
}

const goTo = (at) => [{ do: 'move', at }, { wait: 0.1 }];
const hold = (buttons: string, seconds: number) => ({ hold: buttons.split(' '), for: seconds });
/** Shoots an arrow from the player's starting inventory. */
const shootOwn = (type, target) => [{ select: type }, { wait: 0.6 }, { lookAt: target }, hold('attack', 1)];
const opens = (door) => until(['==', get(door, 'Door.open'), 1], 4);
const gone = (thing) => not(['exists', thing]);
const within = (room) => ({ expect: ['in', '$player', room] });
const mantle = (towards) => [{ lookAt: towards }, hold('forward jump', 0.9), hold('forward', 0.6)];

function pick(door) {
  const pin = [until(['linkData', '$player', 'Picks', door, 'ready'], 3), { press: 'use' }];
  return [{ select: 'Lockpicks' }, { wait: 0.5 }, ...use(door), ...[pin, pin, pin].flat(), ...use(door), opens(door)];
}

const ENGINE_ROOM = [7, -4, -24.4];
const BOATHOUSE = [-28.4, -3.2, -19];

test('the gate can be picked', () => {
  playFrom([-2, 0, 1.2], pick('gate'));
});

test('the gate burns, and leaves a way in', () => {
  // Its thirty seconds of fuel are cut short, once it is alight.
  playFrom(
    [-2, 0, 3],
    [
      ...shootOwn('FireArrow', 'gate'),
      until(is('gate', 'Burning'), 1),
      { do: 'set', target: 'gate', field: 'Fuel.seconds', to: 1 },
      until(gone('gate'), 3),
      { walkTo: [-2, 0, -2] },
      equal(health(), 100),
    ],
  );
});

test("a water arrow puts out the watchman's lantern", () => {
  playFrom(
    [12, 0.12, 6.5],
    [
      { do: 'send', target: 'streetWatch', to: [12, 0, 1.4], stay: true },
      ...shootOwn('WaterArrow', 'streetWatch'),
      until(is('streetWatch', 'Lightless'), 1),
    ],
    ['streetWatch'],
  );
});

test('the blackjack knocks out the watchman where the patrol pauses', () => {
  playFrom(
    [19.6, 0, -5.6],
    [
      { do: 'move', target: 'streetWatch', at: [19.6, 0, -7.4] },
      { select: 'Blackjack' },
      { walkTo: [19.6, 0, -6.3], holding: ['creep'] },
      { lookAt: 'streetWatch' },
      hold('attack', 0.6),
      until(is('streetWatch', 'Unconscious'), 1),
    ],
    ['streetWatch'],
  );
});

test("the hoist's load, cut down, is a step to the stable's roof", () => {
  playFrom(
    [18, 0, -9.3],
    [
      ...shootOwn('BroadheadArrow', 'yardLoadRope'),
      until(['<', y('yardLoad'), 0.1], 2),
      { walkTo: [16.7, 0, -9.55] },
      { lookAt: [15, 1.6, -9.55] },
      hold('forward jump', 0.3),
      { wait: 0.6 },
      ...mantle([15.8, 3, -12]),
      within('stableRoof'),
    ],
  );
});

test("a rope arrow leads to the stable's roof", () => {
  playFrom(
    [16.7, 0, -8.8],
    [
      ...shootOwn('RopeArrow', [16.7, 5.4, -9.55]),
      { wait: 0.5 },
      { lookAt: [16.7, 3, -12] },
      hold('forward', 3),
      { press: 'jump', holding: ['forward'] },
      hold('forward', 1),
      within('stableRoof'),
    ],
  );
});

test('a dive from the towpath leads through the sump into the crypt, on one breath', () => {
  playFrom(
    [-19.4, -3.2, -8.6],
    [
      { lookAt: [-19.4, -2, -12] },
      hold('forward', 1.1),
      hold('crouch', 1),
      { lookAt: [-15.4, -4.5, -10.8] },
      hold('forward', 3),
      { lookAt: [-10, -3, -10.8] },
      { hold: ['forward'], for: 2 },
      within('crypt'),
      near(y(), -4),
      equal(health(), 100),
      equal(['happened', 'secretFound'], 1),
    ],
  );
});

test("an arrow from across the canal, aimed a little high, presses the water gate's button", () => {
  playFrom([-26.2, -3.2, -15.1], [...shootOwn('BroadheadArrow', [-16.7, -2.25, -15.8]), opens('waterGate')]);
});

test.each([
  ['towpathLadder', [-21.4, -4.9, -6.6], [-18, -2, -6.6]],
  ['westLadder', [-24.4, -4.9, -15], [-28, -2, -15]],
])('%s leads out of the canal', (_ladder, at, towards) => {
  playFrom(at, [{ lookAt: towards }, hold('forward', 2.5), near(y(), -3.2)]);
});

test('two vials from the font destroy one of the undead', () => {
  playFrom(
    [-12.4, 0, -27.2],
    [
      ...use('chapelFont'),
      ...use('chapelFont'),
      ...goTo([-14, -3.4, -25.2]),
      ...shootOwn('HolyVial', 'founder2'),
      { wait: 0.7 },
      { lookAt: 'founder2' },
      hold('attack', 0.6),
      until(is('founder2', 'Dead'), 1),
      equal(health(), 100),
    ],
    ['founder2'],
  );
});

test('with the sconce out, the player creeps through the ossuary behind the undead', () => {
  playFrom(
    [-17.2, -3.4, -28.4],
    [
      ...shootOwn('WaterArrow', 'ossuarySconce'),
      until(not(is('ossuarySconce', 'Burning')), 1),
      { walkTo: [-13, -3.4, -21.2], holding: ['crouch'] },
      equal(['alert', 'founder2'], 0),
    ],
    ['founder2'],
  );
});

test.each(['BroadheadArrow', 'FireArrow'])(
  "a %s cuts the counterweight's rope, which opens the vault and rings the bell",
  (arrow) => {
    playFrom(ENGINE_ROOM, [
      ...shootOwn(arrow, 'counterweightRope'),
      until(gone('counterweightRope'), 5),
      opens('vaultGate'),
      { expect: is('alarmBell', 'Rung') },
      equal(get('armed', 'Gate.on'), false),
    ]);
  },
);

test('no element or blow ruins the loot, the keys, the works or the ladders', () => {
  const types = ['Valuable', 'Key', 'Seal', 'Button', 'Winch', 'Portcullis', 'Ladder'];
  const needed = { where: ['all', ['any', ...types.map((type) => is('$it', type))], not(is('$it', 'Ledger'))] };
  const whole = ['count', { is: 'Object', ...needed }];
  const count = new Simulation(level).evaluate(whole);
  expect(count).toBeGreaterThan(40);
  playFrom(BOATHOUSE, [
    stimulate(needed, 'Fire', 100),
    // Whatever has caught fire burns to its end.
    { do: 'set', target: { is: 'Burning', ...needed }, field: 'Fuel.seconds', to: 1 },
    { wait: 2.2 },
    equal(['count', { is: 'Burning', ...needed }], 0),
    ...['Blast', 'Slash', 'Frost', 'Shock'].map((stimulus) => stimulate(needed, stimulus, 100)),
    stimulate({ is: 'Chest' }, 'Blast', 100),
    { wait: 0.5 },
    // Three keys and two purses were destroyed with the people who wore them.
    equal(whole, Number(count) - 5),
  ]);
});

test("paper burns: the loss of Sallow's page fails its objective, and that of the book ends the mission", () => {
  const burn = (id) => [
    stimulate(id, 'Fire', 100),
    { do: 'set', target: id, field: 'Fuel.seconds', to: 1 },
    until(not(['exists', id]), 3),
    { wait: 0.1 },
  ];
  playFrom(BOATHOUSE, [
    ...burn('sallowsDraft'),
    equal(['objective', 'truth'], 'failed'),
    { expect: not(['==', ['outcome'], 'lost']) },
    ...burn('debtBook'),
    equal(['objective', 'book'], 'failed'),
    until(['==', ['outcome'], 'lost'], 5),
  ]);
});

test('shut in the vault by a seal, the player gets out by its button, and the trap is off', () => {
  const seal = (id) => stimulate(id, 'Use');
  playFrom(
    [-0.6, -4, -15.8],
    [
      seal('lowerSeal'),
      seal('upperSeal'),
      { wait: 0.2 },
      seal('upperSeal'),
      until(['==', get('vaultGate', 'Door.open'), 0], 1),
      ...use('vaultButton'),
      opens('vaultGate'),
      { walkTo: [-2, -4, -21.4], holding: ['run'] },
      equal(health(), 100),
      { expect: not(is('assayBell', 'Rung')) },
    ],
  );
});

test("the closet's panel has a handle on the inside only", () => {
  const tryFrom = (z) => [...goTo([3.7, 7.2, z]), ...use('closetPanel'), { wait: 0.2 }];
  playFrom(BOATHOUSE, [
    ...tryFrom(-29.8),
    equal(get('closetPanel', 'Door.open'), 0),
    ...tryFrom(-32.3),
    opens('closetPanel'),
  ]);
});

test.each([
  ['Keep it whole. Gaunt will pay to read that entry.', 'won', false],
  ['Tear out the pages. Let the harbour owe nothing.', 'playing', true],
])('with the vault\'s gold alone, "%s" leaves the outcome "%s"', (choose, outcome, warned) => {
  const messages = playFrom(
    [-2, -4, -14],
    [
      { do: 'stimulate', target: { is: 'Valuable', room: 'vault' }, stimulus: 'Use', source: '$player' },
      { choose },
      ...goTo(BOATHOUSE),
      equal(['outcome'], outcome),
    ],
  );
  expect(messages.includes('too little gold')).toBe(warned);
});

test('the player is told what each seal has done', () => {
  const messages = playFrom(
    [8.2, 0, -29.8],
    [...use('lowerSeal'), ...use('lowerSeal'), ...use('lowerSeal'), ...goTo([7, 7.2, -29.8]), ...use('upperSeal')],
  );
  expect(messages.split('\n')).toEqual([
    expect.stringContaining("Gaunt's study"),
    'That seal is up again.',
    expect.stringContaining("Gaunt's study"),
    expect.stringContaining('The vault is open'),
  ]);
});

test.each([
  ['easy', 'lootEasy'],
  ['normal', 'lootNormal'],
  ['hard', 'lootHard'],
] as const)('on %s, half of what the house holds meets the goal', (difficulty, goal) => {
  const game = new Simulation(level, 0, difficulty);
  const half = ['/', ['sum', { is: 'Valuable' }, get('$it', 'Loot.value')], 2];
  game.step({ ...IDLE, effects: [{ do: 'set', field: 'Takings.loot', to: half }] });
  expect(game.evaluate(['objective', goal])).toBe('done');
});

test('on hard, the sentry does not see the player come in at the front door', () => {
  playFrom([-2, 0, -21.9], [{ wait: 1 }, equal(get('sentry', 'Alert.meter'), 0)], ['sentry'], 'hard');
});
