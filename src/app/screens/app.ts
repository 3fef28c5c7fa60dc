import type { Mission } from '../../content/level/load-level.ts';
import type { Problem } from '../../content/problems.ts';
import { showBareScreen } from '../../ui/interface.tsx';
import type { LoadingStage } from '../../ui/screens/loading.tsx';
import type { BareScreen } from '../../ui/screens/screen.ts';
import { settings } from '../../ui/settings/store.ts';
import { ShaderError } from '../../view/renderer/shader-error.ts';
import { leaveForTitle, type Address } from '../page/address.ts';
import { expose } from '../page/expose.ts';
import { hasWebGL2, painted, type Page } from '../page/page.ts';
import type { Exit } from '../saves/questions.ts';
import { Session } from '../session/session.ts';
import type { EditorSwitch } from './editor-switch.ts';
import { ScreenFlow } from './screen-flow.ts';

const NO_WEBGL2 =
  'It draws with WebGL2, which this browser does not offer. Turn on hardware acceleration, or try a recent Firefox or Chrome.';

const NO_SHADER =
  'The graphics driver could not compile one of its shaders. Update the driver or the browser, or try another browser.';

function describe(error: unknown): string {
  if (!(error instanceof Error)) return typeof error === 'string' ? error : JSON.stringify(error);
  const stack = error.stack ?? '';
  // Only Chromium starts a stack with the message.
  return stack.includes(error.message) ? stack : `${error.name}: ${error.message}\n${stack}`;
}

/** The page before its first level and after a failure. Between the two, a `Flow` has it. */
export class App {
  flow: ScreenFlow | undefined;
  failed = false;
  /** The first level had errors, so whatever comes instead opens on its briefing. */
  private refused = false;

  /** @param edit What the pause menu calls to open the editor. */
  constructor(
    private readonly page: Page,
    private readonly address: Address,
    private readonly editor: EditorSwitch,
    private readonly edit: () => void,
  ) {}

  running(): Mission | undefined {
    return this.flow?.run.mission;
  }

  /** False if the player would rather keep the running game. */
  async confirmExit(exit: Exit): Promise<boolean> {
    return (await this.flow?.desk.confirmExit(exit)) ?? true;
  }

  /** Puts a level in the page, at its title or its briefing. */
  async open(mission: Mission, levelId = this.address.levelId): Promise<void> {
    const { page, address } = this;
    this.editor.close();
    if (this.flow) return this.flow.levels.replace(mission, levelId);
    if (!hasWebGL2()) return this.fail(NO_WEBGL2);
    await this.showStage('peopling');
    const run = new Session(mission, levelId, page, { difficulty: address.difficulty ?? settings.now.difficulty });
    await run.prepare((stage) => this.showStage(stage));
    if (this.failed) return;
    if (address.still) {
      this.show({ kind: 'blank' });
      run.draw({ ticks: 0, blend: 1, seconds: 0, real: 0 });
      expose(run);
    } else {
      this.flow = new ScreenFlow(page, run, address.direct || this.refused ? 'ready' : 'title', this.edit);
      this.flow.start();
    }
  }

  /** Changes the running level for an edited version. False if the player could not stay where he was. */
  async swap(mission: Mission): Promise<boolean> {
    return (await this.flow?.levels.swap(mission)) ?? true;
  }

  show(screen: BareScreen): void {
    showBareScreen(this.page.interface, screen, { reload: () => location.reload(), toTitle: leaveForTitle });
  }

  showStage(stage: LoadingStage): Promise<void> {
    if (!this.failed) this.show({ kind: 'loading', stage });
    return painted();
  }

  showProblems(problems: readonly Problem[]): void {
    this.refused = true;
    this.show({ kind: 'problems', problems });
  }

  /** Only the first failure is shown: the rest follow from it. */
  fail(summary: string, error?: unknown): void {
    if (this.failed) return;
    this.failed = true;
    const run = this.flow?.run;
    const exportRecording = run && ((): void => run.exportRecording());
    this.show({
      kind: 'failure',
      summary: error instanceof ShaderError ? NO_SHADER : summary,
      detail: error === undefined ? '' : describe(error),
      exportRecording,
    });
    this.editor.close();
    this.flow?.stop();
  }
}
