import { render } from 'preact';
import type { Vantage } from '../../space/rooms.ts';
import { COMMANDS, chordOf, type Command } from './commands.ts';
import type { EditorHost } from './host.ts';
import './panels/editor.css';
import { Shell } from './panels/shell.tsx';
import { TOOLS } from './tools/tools.ts';
import { Viewport } from './viewport/viewport.ts';
import { Workspace } from './workspace.ts';

/** These work even while he types in a field. */
const EVERYWHERE: readonly Command[] = [COMMANDS.save, COMMANDS.play, COMMANDS.playFromStart];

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
    const { target, altKey } = event;
    const chord = chordOf(event);
    const command: Command | undefined = Object.values<Command>(COMMANDS).find(({ keys }) => keys.includes(chord));
    const field =
      target instanceof HTMLElement && target.matches('input:not([type=checkbox]), select, textarea')
        ? target
        : undefined;
    if (event.defaultPrevented || altKey) return;
    // Leaving a field is what commits it.
    if (command && (EVERYWHERE.includes(command) || command === COMMANDS.cancel)) field?.blur();
    const isTyping = field && !(field instanceof HTMLSelectElement && chord.includes('Ctrl'));
    if (isTyping && !(command && EVERYWHERE.includes(command))) return;
    const tool = TOOLS.find((_, index) => chord === `Digit${index + 1}`);
    if (command === COMMANDS.cancel && this.viewport.dropGesture()) return;
    // Held, the key that opened the editor would close it again.
    if (command && event.repeat && EVERYWHERE.includes(command)) return event.preventDefault();
    if (command) command.run(this.workspace);
    else if (tool) this.workspace.set({ tool: tool.name });
    else return this.viewport.hold(event);
    event.preventDefault();
  }
}
