import type { Mission } from '../../content/level/load-level.ts';
import type { Problem } from '../../content/problems.ts';
import { showBareScreen } from '../../ui/interface.tsx';
import type { LoadingStage } from '../../ui/screens/loading.tsx';
import type { BareScreen } from '../../ui/screens/screen.ts';
import { settings } from '../../ui/settings/store.ts';
import { ShaderError } from '../../view/renderer/shader-error.ts';
import { leaveForTitle, type PageAddress } from '../page/address.ts';
import { exposeGlobals } from '../page/expose.ts';
import { hasWebGL2, nextPaint, type Page } from '../page/page.ts';
import type { ExitReason } from '../saves/prompts.ts';
import { SessionOwner } from '../session/session-owner.ts';
import type { EditorSwitch } from './editor-switch.ts';
import { ScreenFlow } from './screen-flow.ts';

const NO_WEBGL2 =
  'It draws with WebGL2, which this browser does not offer. Turn on hardware acceleration, or try a recent Firefox or Chrome.';

const NO_SHADER =
  'The graphics driver could not compile one of its shaders. Update the driver or the browser, or try another browser.';

function describeError(error: unknown): string {
  if (!(error instanceof Error)) return typeof error === 'string' ? error : JSON.stringify(error);
  const stack = error.stack ?? '';
  // Only Chromium starts a stack with the message.
  return stack.includes(error.message) ? stack : `${error.name}: ${error.message}\n${stack}`;
}

/** Opens the first level, and shows the screens that need none: loading, a level's errors and a fatal error. */
export class App {
  /** Set once the first level is ready. From then on it controls the page. */
  screens: ScreenFlow | undefined;
  failed = false;
  /** The first level had errors, so the level that replaces it opens on its briefing, not on the title. */
  private hadProblems = false;

  /** @param edit Opens the editor, from the pause menu. */
  constructor(
    private readonly page: Page,
    private readonly address: PageAddress,
    private readonly editor: EditorSwitch,
    private readonly edit: () => void,
  ) {}

  get runningMission(): Mission | undefined {
    return this.screens?.session.mission;
  }

  /** Returns false if the player would rather keep the running game. */
  async confirmExit(reason: ExitReason): Promise<boolean> {
    return (await this.screens?.saves.confirmExit(reason)) ?? true;
  }

  /** Opens a level, at its title or its briefing. */
  async open(mission: Mission, levelId = this.address.levelId): Promise<void> {
    const { page, address } = this;
    this.editor.close();
    if (this.screens) return this.screens.openLevel(mission, levelId);
    if (!hasWebGL2()) return this.fail(NO_WEBGL2);
    await this.showLoading('peopling');
    const first = { mission, levelId, difficulty: address.difficulty ?? settings.current.difficulty };
    const sessions = new SessionOwner(page, first, (free) => this.screens?.setPointerFree(free));
    const session = sessions.current;
    await session.prepare((stage) => this.showLoading(stage));
    if (this.failed) return;
    if (address.still) {
      this.show({ kind: 'blank' });
      session.draw({ ticks: 0, blend: 1, seconds: 0, realSeconds: 0 });
      exposeGlobals(session);
    } else {
      this.screens = new ScreenFlow(
        page,
        sessions,
        address.skipsTitle || this.hadProblems ? 'ready' : 'title',
        this.edit,
      );
      this.screens.start();
    }
  }

  /** Hot-reloads the running level. Returns false if the player's place is now blocked. */
  async reloadLevel(mission: Mission): Promise<boolean> {
    return (await this.screens?.reloadLevel(mission)) ?? true;
  }

  show(screen: BareScreen): void {
    showBareScreen(this.page.interface, screen, { reload: () => location.reload(), toTitle: leaveForTitle });
  }

  showLoading(stage: LoadingStage): Promise<void> {
    if (!this.failed) this.show({ kind: 'loading', stage });
    return nextPaint();
  }

  showProblems(problems: readonly Problem[]): void {
    this.hadProblems = true;
    this.show({ kind: 'problems', problems });
  }

  /** Stops the game, and shows a fatal error. Later errors are ignored, since they follow from the first. */
  fail(summary: string, error?: unknown): void {
    if (this.failed) return;
    this.failed = true;
    const session = this.screens?.session;
    const exportRecording = session && ((): void => session.exportRecording());
    this.show({
      kind: 'failure',
      summary: error instanceof ShaderError ? NO_SHADER : summary,
      detail: error === undefined ? '' : describeError(error),
      exportRecording,
    });
    this.editor.close();
    this.screens?.stop();
  }
}
