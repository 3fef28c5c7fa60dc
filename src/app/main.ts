import { loadBundle } from '../content/level/bundle.ts';
import type { Mission } from '../content/level/load-level.ts';
import { FORMAT } from '../content/level/parts.ts';
import { installPlugin } from '../plugin/install.ts';
import { EDITOR_KEY } from '../ui/input/actions.ts';
import { showBareScreen } from '../ui/interface.tsx';
import type { LoadingStage } from '../ui/screens/loading.tsx';
import type { BareScreen } from '../ui/screens/screen.ts';
import { leaveForTitle, readAddress } from './address.ts';
import { EditorSwitch } from './editor-switch.ts';
import { expose } from './expose.ts';
import { Flow } from './flow.ts';
import { acceptDrops } from './mods/drop-target.ts';
import { LevelLoader, type Theatre } from './mods/level-loader.ts';
import { heldOrigin, servedOrigin } from './mods/origins.ts';
import { followChanges, workbench } from './mods/workbench.ts';
import { findPage, hasWebGL2, painted } from './page.ts';
import { Playthrough } from './playthrough.ts';
import { hasTouchAlone, openSettings } from './preferences.ts';

const NO_WEBGL2 =
  'It draws with WebGL2, which this browser does not offer. Turn on hardware acceleration, or try a recent Firefox or Chrome.';

const page = findPage();
const address = readAddress();
const editor = new EditorSwitch(page);
let flow: Flow | undefined;
let failed = false;
/** The first level had errors, so whatever comes instead opens on its briefing. */
let refused = false;

/** For the screens that stand where no level runs. */
function show(screen: BareScreen): void {
  showBareScreen(page.interface, screen, { reload: () => location.reload(), toTitle: leaveForTitle });
}

function showStage(stage: LoadingStage): Promise<void> {
  if (!failed) show({ kind: 'loading', stage });
  return painted();
}

/** Only the first failure is shown: the rest follow from it. */
function fail(summary: string, error?: unknown): void {
  if (failed) return;
  failed = true;
  const run = flow?.run;
  const exportRecording = run && ((): void => run.exportRecording());
  show({ kind: 'failure', summary, detail: error === undefined ? '' : describe(error), exportRecording });
  editor.close();
  flow?.stop();
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return typeof error === 'string' ? error : JSON.stringify(error);
  const stack = error.stack ?? '';
  // Only Chromium starts a stack with the message.
  return stack.includes(error.message) ? stack : `${error.name}: ${error.message}\n${stack}`;
}

async function open(mission: Mission): Promise<void> {
  editor.close();
  if (flow) return flow.replace(mission);
  if (!hasWebGL2()) return fail(NO_WEBGL2);
  await showStage('peopling');
  const run = new Playthrough(mission, page, { difficulty: address.difficulty });
  await run.prepare(showStage);
  if (failed) return;
  if (address.still) {
    show({ kind: 'blank' });
    run.draw({ ticks: 0, blend: 1, seconds: 0, real: 0 });
    expose(run);
  } else {
    flow = new Flow(page, run, address.direct || refused ? 'ready' : 'title');
    flow.start();
  }
}

/** A level that cannot be played, or is not there yet, can still be edited: an empty one lends the editor its view. */
async function edit(loader: LevelLoader): Promise<void> {
  const { stock } = address.files;
  const running = flow?.run.mission;
  const empty = { main: '', files: new Map([['', new TextEncoder().encode(JSON.stringify({ format: FORMAT }))]]) };
  const standIn = running ? undefined : (await loadBundle(empty, stock)).value;
  if (standIn) await open(standIn);
  const served = servedOrigin(address.path);
  const held = loader.dropped ?? (running?.bundle.main === served.main ? undefined : running?.bundle);
  loader.clearProblems();
  if (flow) await editor.open(flow, held ? heldOrigin(held, running?.name ?? '', stock) : served);
}

async function boot(): Promise<void> {
  openSettings();
  if (hasTouchAlone()) await new Promise<void>((goOn) => show({ kind: 'touch', goOn }));
  await showStage('reading');
  for (const plugin of workbench?.plugins ?? []) await installPlugin(plugin);
  const theatre: Theatre = {
    open,
    running: () => flow?.run.mission,
    swap: async (mission) => (await flow?.swap(mission)) ?? true,
    showProblems(problems) {
      refused = true;
      show({ kind: 'problems', problems });
    },
  };
  const loader = new LevelLoader(page, theatre, address.files, address.file);
  const loaded = loader.load();
  addEventListener('keydown', (event) => {
    if (event.code !== EDITOR_KEY || event.repeat || editor.isOpen || failed) return;
    event.preventDefault();
    void loaded.then(() => edit(loader));
  });
  acceptDrops(page.drop, (files) => !failed && loader.drop(files));
  // An edit may be what mends a failure, and after one only a new page can run.
  if (workbench)
    followChanges(workbench, () => {
      if (failed) return location.reload();
      editor.followDisk();
      if (!editor.holdsLevel) void loader.load();
    });
  await loaded;
  if (address.edit) await edit(loader);
}

const BROKE = 'Something went wrong inside the game.';
// An event with no error is a browser's notice, or comes from another origin's script.
addEventListener('error', ({ error }) => {
  if (error) fail(BROKE, error);
});
addEventListener('unhandledrejection', ({ reason }) => fail(BROKE, reason));
page.interface.replaceChildren();
void boot();
