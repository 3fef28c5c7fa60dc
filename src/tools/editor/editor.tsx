import { render } from 'preact';
import type { Mission } from '../../content/level/load-level.ts';
import type { LoadResult } from '../../content/problems.ts';
import type { Viewpoint } from '../../space/terrain/room.ts';
import { EDITOR_COMMANDS, editorCommandForKey } from './commands.ts';
import { commitTyping, hasUncommittedText } from './forms/inputs.tsx';
import type { EditorHost } from './host.ts';
import { EditorShell } from './panels/shell.tsx';
import { BackupStore } from './project/backup-store.ts';
import { browserStorage } from './project/browser-storage.ts';
import { Viewport } from './viewport/viewport.ts';
import { Workspace } from './workspace.ts';
import './panels/editor.css';

/** The store outlives each editor, so that work that the browser refused to store survives a change of level. */
const backups = new BackupStore(browserStorage);

/** The level editor. It keeps its draft and its history while the level is played. */
export class Editor {
  private readonly workspace: Workspace;
  private readonly viewport: Viewport;
  private readonly lifetime = new AbortController();
  private listening: AbortController | undefined;
  private isShown = false;
  private opened: Promise<void> | undefined;

  constructor(
    private readonly root: HTMLElement,
    host: EditorHost,
  ) {
    this.workspace = new Workspace(host, backups, () => this.show());
    this.viewport = new Viewport(this.workspace);
    const { project } = this.workspace;
    const { signal } = this.lifetime;
    const warn = (event: Event): void => {
      this.commitBeforeClosing();
      if (project.isChanging || backups.isAtRisk || hasUncommittedText(root)) event.preventDefault();
    };
    // A tab can be closed or discarded with no `beforeunload`, but it is always hidden first.
    const backUp = (): void => {
      this.commitBeforeClosing();
      void project.renewBackup();
    };
    addEventListener('beforeunload', warn, { signal });
    addEventListener('pagehide', backUp, { signal });
    document.addEventListener('visibilitychange', () => document.hidden && backUp(), { signal });
  }

  get hasUnsavedWork(): boolean {
    return this.workspace.project.workingCopy.unsavedWork.size > 0;
  }

  /** Files that have unsaved work, and have also changed on disk. */
  get conflicts(): readonly string[] {
    const { conflicts, unreadable } = this.workspace.project.workingCopy;
    return [...conflicts, ...unreadable];
  }

  /**
   * @param from The game's camera pose, which the editor's camera starts from.
   * @param remark Shown in the status line, unless opening produces a notice of its own.
   */
  async open(from: Viewpoint, remark?: string): Promise<void> {
    const { workspace } = this;
    const { project } = workspace;
    const { signal } = (this.listening = new AbortController());
    const isFirst = !this.opened;
    await (this.opened ??= project.open());
    if (signal.aborted) return;
    Object.assign(workspace.fly.camera, from);
    if (isFirst) workspace.begin();
    else void project.findOrphans();
    if (remark && !(isFirst && project.notice)) project.notice = { text: remark };
    addEventListener('keydown', (event) => this.keyDown(event), { signal });
    addEventListener('focus', () => void project.findOrphans(), { signal });
    this.viewport.run(signal);
    this.isShown = true;
    this.show();
  }

  close(): void {
    commitTyping();
    this.listening?.abort();
    this.isShown = false;
    this.workspace.preview.release();
    render(null, this.root);
  }

  /** Call this when a served file has changed on disk. */
  syncWithDisk(): Promise<void> {
    return this.workspace.project.syncWithDisk();
  }

  /** The level with its unsaved work. */
  loadPlayable(): Promise<LoadResult<Mission>> {
    return this.workspace.project.loadPlayable();
  }

  /** Once it resolves, the next editor can find this one's unsaved work. */
  async dispose(): Promise<void> {
    this.close();
    await this.workspace.project.close();
    this.lifetime.abort();
  }

  private commitBeforeClosing(): void {
    const { project } = this.workspace;
    project.isClosing = true;
    commitTyping();
    project.isClosing = false;
  }

  private show(): void {
    if (!this.isShown) return;
    render(<EditorShell workspace={this.workspace} viewport={this.viewport} />, this.root);
    this.viewport.invalidate();
  }

  private keyDown(event: KeyboardEvent): void {
    const { target, altKey, ctrlKey, metaKey, repeat } = event;
    if (event.defaultPrevented || altKey) return;
    const command = editorCommandForKey(event, this.workspace);
    if (target instanceof HTMLElement && target.matches('input:not([type=checkbox]), select, textarea')) {
      if (command?.everywhere && !commitTyping()) {
        // Saving or playing now would hide the reason why the text was rejected.
        event.preventDefault();
        return target.blur();
      }
      if (command?.everywhere || command === EDITOR_COMMANDS.cancel) target.blur();
      const isTyping = !(target instanceof HTMLSelectElement && (ctrlKey || metaKey));
      if (isTyping && !command?.everywhere) return;
    }
    if (!command) return this.viewport.onKeyDown(event);
    event.preventDefault();
    if (command === EDITOR_COMMANDS.cancel && this.viewport.pointer.cancelGesture()) return;
    if (!(repeat && command.everywhere)) command.run(this.workspace);
  }
}
