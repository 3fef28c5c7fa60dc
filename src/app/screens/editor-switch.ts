import type { Editor } from '../../tools/editor/editor.tsx';
import type { LevelOrigin } from '../../tools/editor/host.ts';
import { showNotice } from '../../ui/notice.tsx';
import { localServer } from '../mods/local-server.ts';
import type { Origins } from '../mods/origins.ts';
import type { Page } from '../page/page.ts';
import { download } from '../saves/browser.ts';
import type { ScreenFlow } from './screen-flow.ts';

const FROM_SAVE = 'This is the copy of the level inside the saved game. Ctrl+S downloads it.';
const NEWER_THAN_SAVE = 'These are the files as they are now. The saved game may hold an older version.';

/** Lazily loads the editor, and switches the page between it and the game. */
export class EditorSwitch {
  private current: { readonly editor: Editor; readonly origin: LevelOrigin } | undefined;
  isOpen = false;

  constructor(
    private readonly page: Page,
    private readonly origins: Origins,
  ) {}

  /** The editor that holds this origin's files, if there is one. It may be closed. */
  editorOf(origin: LevelOrigin): Editor | undefined {
    return this.current?.origin === origin ? this.current.editor : undefined;
  }

  /** Opens the files of the running level. */
  async open(screens: ScreenFlow): Promise<void> {
    if (this.isOpen || !(await screens.saves.confirmExit('edit')) || this.isOpen) return;
    this.isOpen = true;
    // This waits for any level that is still loading, so the session must be read after it.
    const from = await screens.leaveForEditor();
    const { mission, tracker } = screens.session;
    const origin = this.origins.of(mission, tracker.levelId);
    const editor = this.editorOf(origin) ?? (await this.create(screens, origin));
    const remark = origin.kind === 'save' ? FROM_SAVE : this.origins.isFromSave(mission) ? NEWER_THAN_SAVE : undefined;
    if (this.isOpen) await editor.open(from, remark);
  }

  close(): void {
    this.isOpen = false;
    this.current?.editor.close();
  }

  private async create(screens: ScreenFlow, origin: LevelOrigin): Promise<Editor> {
    const { Editor } = await import('../../tools/editor/editor.tsx');
    await this.current?.editor.dispose();
    const editor = new Editor(this.page.editor, {
      origin,
      plugins: localServer?.plugins ?? [],
      view: screens.session.view,
      download,
      play: (mission, vantage) => {
        if (!this.isOpen) return;
        this.close();
        this.origins.add(mission, origin);
        void screens.playtest(mission, vantage).then((fits) => {
          if (!fits)
            showNotice(this.page.notice, { text: 'There is no room to stand there, so you are at the start.' });
        });
      },
    });
    this.current = { editor, origin };
    return editor;
  }
}
