// Shows every screen over no picture, with the real components, a real game's data and the real input devices.
import { bundledFiles } from '../../src/app/mods/bundled-files.ts';
import offered from '../../src/app/page/missions.json' with { type: 'json' };
import { openSettings } from '../../src/app/page/preferences.ts';
import { exitPrompt } from '../../src/app/saves/prompts.ts';
import { loadLevel, type Mission } from '../../src/content/level/load-level.ts';
import { IDLE } from '../../src/game/core/command.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { objectivesOf } from '../../src/rules/events/objectives.ts';
import { vec } from '../../src/space/math/vector.ts';
import { buildDebrief } from '../../src/ui/debrief/debrief-data.ts';
import { HudReader } from '../../src/ui/hud/hud-reader.ts';
import type { HudState } from '../../src/ui/hud/hud-state.ts';
import { InputRouter } from '../../src/ui/input/input-router.ts';
import { PlayerInput } from '../../src/ui/input/player-input.ts';
import { showScreen } from '../../src/ui/interface.tsx';
import { mapDataOf } from '../../src/ui/map/map-data.ts';
import { showPredictionPanel } from '../../src/ui/prediction/prediction-panel.tsx';
import type { MenuActions, Screen } from '../../src/ui/screens/screen.ts';
import { settings } from '../../src/ui/settings/store.ts';

export { audit } from './layout-audit.ts';

const nothing = (): void => undefined;
const actions = new Proxy({}, { get: () => nothing }) as MenuActions;
const glass = document.body.appendChild(document.createElement('div'));
const root = document.body.appendChild(document.createElement('div'));
const lines = (count: number, text: string): string[] => Array.from({ length: count }, (_, at) => `${at + 1}. ${text}`);
const SENTENCE = 'The powder is on the ledge in the crypt, against the cracked wall, and there it can stay.';

const PREDICTION = {
  heading: 'If you loose the broadhead arrow…',
  lines: lines(6, 'the powder keg catches fire').map((text) => ({ seconds: 1.5, text, times: 1 })),
  verdict: 'Noticed by: guard ×2, captain',
  noticed: true,
  hurt: true,
};

let game: Simulation;
let screens: Record<string, Screen>;
let devices: InputRouter;
let controls: PlayerInput;

function screensOf(mission: Mission): Record<string, Screen> {
  const { rooms } = game.space.terrain;
  const real = objectivesOf(game);
  const objectives = [...real, ...lines(14, SENTENCE).map((text) => ({ ...real[0], key: text, text }))];
  const chart = { ...mapDataOf(game, 0), explored: rooms.all.map(({ id }) => id) };
  const tales = lines(3, SENTENCE).map((text, at) => ({ text, setting: '4:12, Courtyard', at: vec(4 * at, 0, -9) }));
  const debrief = {
    ...buildDebrief(game, mission.hud),
    map: chart,
    talesPanel: { label: 'The talk of the night', tales, otherwise: '' },
  };
  const causeOfDeath = 'Killed by a blast from the powder keg, thanks to the captain of the watch.';
  const card = {
    slot: 'a',
    title: 'Quicksave',
    kind: 'quick',
    levelName: mission.name,
    seconds: 754,
    savedAt: 1e12,
  } as const;
  const outset = {
    mission,
    objectives: real,
    newest: card,
    win: 'won on normal in 12:34',
    otherLevels: [...offered.missions.slice(1), ...offered.others],
    difficulty: 'normal',
    rewindSeconds: 30,
  } as const;
  const caption = (id: number, speaker: string, text: string) =>
    ({ id, speaker, text, kind: speaker ? 'subtitle' : 'hint', until: 0, bearing: speaker ? 70 : undefined }) as const;
  const calm = new HudReader(game, mission).read(controls);
  const fight: HudState = {
    ...calm,
    objectives: [],
    focus: 'strongbox',
    hurt: 0.6,
    captions: [
      caption(1, '', 'Seen! Hold {rewind} to take it back, or hold {run} and run for the dark.'),
      caption(2, 'guard', 'There you are! Stand where you are, thief!'),
      caption(3, 'captain', 'To the gate, all of you, and ring the bell!'),
    ],
    alertedGuards: [40, 200].map((bearing, entity) => ({ entity, meter: 4 - 2.5 * entity, bearing })),
    news: [{ objective: { ...real[0], state: 'failed' }, change: 'failed', tick: 0 }],
  };
  const playing = (changes: Partial<HudState>, from = fight): Screen => ({
    kind: 'playing',
    hud: { ...from, ...changes },
  });
  const letter = (text: string) => ({ interaction: { ...calm.interaction, page: { title: 'letter', text } } });
  const options = lines(9, 'Tell the porter nothing at all.').map((text, number) => ({ text, number }));
  const ending = { mission, objectives: real, buildDebrief: () => debrief, canRewind: false, next: undefined };
  const problem = {
    file: 'levels/trial.json',
    line: 3,
    column: 9,
    severity: 'error',
    message: SENTENCE,
    excerpt: SENTENCE,
  } as const;
  const { heading, text, answers } = exitPrompt('restart', true);
  return {
    loading: { kind: 'loading', stage: 'building' },
    touch: { kind: 'touch', goOn: nothing },
    problems: { kind: 'problems', problems: [1, 2, 3, 4, 5, 6].map((line) => ({ ...problem, line })) },
    failure: { kind: 'failure', summary: SENTENCE, detail: lines(30, SENTENCE).join('\n'), exportRecording: nothing },
    greeting: { kind: 'greeting' },
    title: { kind: 'title', ...outset },
    briefing: { kind: 'ready', ...outset },
    paused: { kind: 'paused', ...outset, objectives },
    settings: { kind: 'settings' },
    saves: {
      kind: 'saves',
      cards: lines(6, 'Before the vault').map((title) => ({ ...card, slot: title, title })),
      suggestion: 'The Counting House at 12:34',
      error: undefined,
      warning: undefined,
      actions,
    },
    prompt: {
      kind: 'prompt',
      heading,
      text,
      choices: answers.map((each) => ({ ...each, choose: nothing })),
      cancel: nothing,
    },
    notebook: { kind: 'notebook', lines: lines(30, SENTENCE) },
    won: { kind: 'won', ...ending, next: offered.missions[1] },
    lost: { kind: 'lost', ...ending, buildDebrief: () => ({ ...debrief, causeOfDeath }), canRewind: true },
    fight: playing({}),
    lock: playing({
      interaction: { ...calm.interaction, picking: { pins: 4, set: 1, pick: 0.3, pin: 0.6, play: 0.1, ready: false } },
    }),
    rewind: { ...playing({}, calm), rewind: { back: 3, left: 27 } },
    glass: playing({ captions: fight.captions.slice(0, 1) }, calm),
    note: playing(letter(`Dob,\n\n${SENTENCE}`), calm),
    letter: playing(letter(lines(25, SENTENCE).join('\n\n'))),
    'calm-map': playing({ map: chart, objectives: real }, calm),
    map: playing({ map: chart, objectives }),
    question: playing({ question: { text: lines(12, SENTENCE).join(' '), options, marked: undefined } }, calm),
  };
}

export async function start(): Promise<string[]> {
  document.body.style.cssText = 'margin: 0; background: #343a4a; color: #e9dcc0; overflow: hidden; color-scheme: dark';
  document.querySelector('canvas').remove();
  const { value: mission } = await loadLevel(bundledFiles, 'mission.json');
  game = new Simulation(mission);
  game.step(IDLE);
  controls = new PlayerInput(game);
  screens = screensOf(mission);
  openSettings();
  const no = (): boolean => false;
  devices = new InputRouter({
    onPause: nothing,
    onResume: no,
    onKey: no,
    onKeyNamesChanged: nothing,
    onLockRefused: nothing,
  });
  await Promise.all([...document.fonts].map((font) => font.load()));
  return Object.keys(screens);
}

export async function show(name: string, textSize: number): Promise<void> {
  settings.change({ textSize, lessMotion: true });
  const shown = screens[name];
  showPredictionPanel(glass, name === 'glass' ? PREDICTION : undefined);
  showScreen(root, { kind: 'blank' }, actions, game);
  if (shown.kind === 'playing') devices.capture(controls);
  else devices.release();
  showScreen(root, shown, actions, game);
  // The map and the hints to scroll are drawn once their boxes have been measured.
  await new Promise(requestAnimationFrame);
}
