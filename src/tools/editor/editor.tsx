import { render } from 'preact';
import type { Vantage } from '../../space/rooms.ts';
import { COMMANDS, commandOf } from './commands.ts';
import type { EditorHost } from './host.ts';
import './panels/editor.css';
import { Shell } from './panels/shell.tsx';
import { Viewport } from './viewport/viewport.ts';
import { Workspace } from './workspace.ts';

/** The level editor. It keeps its draft and its history while the level is played. */
export class Editor {
  private readonly workspace: Workspace;
  private readonly viewport: Viewport;
  private readonly life = new AbortController();
  private listening: AbortController | undefined;
  private opened: Promise<void> | undefined;

  constructor(
    private readonly root: HTMLElement,
    host: EditorHost,
  ) {
    this.workspace = new Workspace(host, () => this.show());
    this.viewport = new Viewport(this.workspace);
    const warn = (event: Event): void => {
      if (this.hasUnsavedWork && !this.workspace.project.isKept) event.preventDefault();
    };
    addEventListener('beforeunload', warn, { signal: this.life.signal });
  }

  get hasUnsavedWork(): boolean {
    return this.workspace.project.desk.unsaved.size > 0;
  }

  /** @param from Where the game was seen from. */
  async open(from: Vantage): Promise<void> {
    const { workspace } = this;
    const isFirst = !this.opened;
    await (this.opened ??= workspace.project.open());
    Object.assign(workspace.fly.camera, from);
    if (isFirst) workspace.begin();
    const { signal } = (this.listening = new AbortController());
    addEventListener('keydown', (event) => this.keyDown(event), { signal });
    this.viewport.run(signal);
    this.show();
  }

  close(): void {
    this.listening?.abort();
    this.listening = undefined;
    this.workspace.picture.release();
    render(null, this.root);
  }

  /** A file that was served has changed. */
  followDisk(): void {
    void this.workspace.project.followDisk();
  }

  dispose(): void {
    this.close();
    this.life.abort();
    this.workspace.project.checker.dispose();
  }

  private show(): void {
    if (!this.listening) return;
    render(<Shell workspace={this.workspace} viewport={this.viewport} />, this.root);
    this.viewport.invalidate();
  }

  private keyDown(event: KeyboardEvent): void {
    const { target, altKey, ctrlKey, metaKey, repeat } = event;
    if (event.defaultPrevented || altKey) return;
    const command = commandOf(event);
    if (target instanceof HTMLElement && target.matches('input:not([type=checkbox]), select, textarea')) {
      // Leaving a field is what commits it.
      if (command?.everywhere || command === COMMANDS.cancel) target.blur();
      const isTyping = !(target instanceof HTMLSelectElement && (ctrlKey || metaKey));
      if (isTyping && !command?.everywhere) return;
    }
    if (!command) return this.viewport.hold(event);
    event.preventDefault();
    if (command === COMMANDS.cancel && this.viewport.pointer.dropGesture()) return;
    if (!(repeat && command.everywhere)) command.run(this.workspace);
  }
}
