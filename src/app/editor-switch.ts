import type { Editor } from '../tools/editor/editor.tsx';
import type { Origin } from '../tools/editor/host.ts';
import { showNotice } from '../ui/notice.tsx';
import type { Flow } from './flow.ts';
import { workbench } from './mods/workbench.ts';
import type { Page } from './page.ts';
import { download } from './saves/browser.ts';

/** Fetches the editor when it is first asked for, and passes the page between it and the game. */
export class EditorSwitch {
  private current: { readonly editor: Editor; readonly key: string } | undefined;
  isOpen = false;

  constructor(private readonly page: Page) {}

  /** Whether the game must not follow the files on disk: the editor has the page, or a newer version than theirs. */
  get holdsLevel(): boolean {
    return this.isOpen || (this.current?.editor.hasUnsavedWork ?? false);
  }

  async open(flow: Flow, origin: Origin): Promise<void> {
    if (this.isOpen || !(await flow.desk.confirmExit('edit')) || this.isOpen) return;
    this.isOpen = true;
    const from = await flow.levels.leaveForEditor();
    if (this.current?.key !== origin.key) {
      const { Editor } = await import('../tools/editor/editor.tsx');
      this.current?.editor.dispose();
      const editor = new Editor(this.page.editor, {
        origin,
        plugins: workbench?.plugins ?? [],
        view: flow.run.view,
        download,
        play: (mission, vantage) => {
          if (!this.isOpen) return;
          this.close();
          void flow.levels.playFrom(mission, vantage).then((stayed) => {
            if (!stayed)
              showNotice(this.page.notice, { text: 'There is no room to stand there, so you are at the start.' });
          });
        },
      });
      this.current = { editor, key: origin.key };
    }
    await this.current.editor.open(from);
  }

  close(): void {
    this.isOpen = false;
    this.current?.editor.close();
  }

  followDisk(): void {
    this.current?.editor.followDisk();
  }
}
