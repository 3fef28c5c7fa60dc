import { loadLevel } from '../content/level/load-level.ts';
import { formatProblem } from '../content/problems.ts';
import { showBareScreen } from '../ui/interface.tsx';
import type { BareScreen } from '../ui/screens/screen.ts';
import { leaveForTitle, readAddress } from './address.ts';
import { bundledFiles } from './bundled-files.ts';
import { expose } from './expose.ts';
import { Flow } from './flow.ts';
import { findPage, hasWebGL2, painted } from './page.ts';
import { Playthrough } from './playthrough.ts';

const NO_WEBGL2 =
  'It draws with WebGL2, which this browser does not offer. Turn on hardware acceleration, or try a recent Firefox or Chrome.';

const page = findPage();
let flow: Flow | undefined;
let failed = false;

/** For the screens that stand where no level runs. */
function show(screen: BareScreen): void {
  showBareScreen(page.interface, screen, { reload: () => location.reload(), toTitle: leaveForTitle });
}

/** Only the first failure is shown: the rest follow from it. */
function fail(summary: string, error?: unknown): void {
  if (failed) return;
  failed = true;
  const run = flow?.run;
  const exportRecording = run && ((): void => run.exportRecording());
  show({ kind: 'failure', summary, detail: error === undefined ? '' : describe(error), exportRecording });
  flow?.stop();
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return typeof error === 'string' ? error : JSON.stringify(error);
  const stack = error.stack ?? '';
  // Only Chromium starts a stack with the message.
  return stack.includes(error.message) ? stack : `${error.name}: ${error.message}\n${stack}`;
}

async function boot(): Promise<void> {
  const { file, direct, still } = readAddress();
  show({ kind: 'loading' });
  await painted();
  const { value: mission, problems } = await loadLevel(bundledFiles, file);
  if (!mission) return show({ kind: 'problems', problems });
  if (!hasWebGL2()) return fail(NO_WEBGL2);

  const run = new Playthrough(mission, page);
  for (const problem of problems) console.warn(formatProblem(problem));
  await run.prepare();
  if (failed) return;
  if (still) {
    show({ kind: 'blank' });
    run.draw({ ticks: 0, blend: 1, seconds: 0, real: 0 });
    expose(run);
  } else {
    flow = new Flow(page, run, direct ? 'ready' : 'title');
    flow.start();
  }
}

const BROKE = 'Something went wrong inside the game.';
// An event with no error is a browser's notice, or comes from another origin's script.
addEventListener('error', ({ error }) => {
  if (error) fail(BROKE, error);
});
addEventListener('unhandledrejection', ({ reason }) => fail(BROKE, reason));
page.interface.replaceChildren();
void boot();
