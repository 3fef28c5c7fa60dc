import type { Edit } from '../../content/edit/edit.ts';
import { boxRound, isSame, type Model, type Subject } from '../../content/edit/model.ts';
import type { Making } from '../../content/edit/naming.ts';
import { DEFAULT_STYLE } from '../../rules/names.ts';
import { Controls } from '../../rules/traps/properties.ts';
import { centreOf } from '../../space/math/box.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { BackupStore } from './desk/backup-store.ts';
import { Project } from './desk/project.ts';
import type { EditorHost } from './host.ts';
import { Fly } from './viewport/fly.ts';
import { Picture } from './viewport/picture.ts';
import { Plan } from './viewport/plan.ts';

export const GRIDS = [0.05, 0.1, 0.2, 0.5, 1, 2];

export type ToolName = 'Select' | 'Room' | 'Solid' | 'Paint' | 'Place' | 'Link' | 'Try';

/** The tools' settings. Names are as the level would write them. */
export interface Options {
  tool: ToolName;
  /** The grid step in metres. */
  grid: number;
  roomHeight: number;
  solidHeight: number;
  style: string;
  shape: string;
  material: string;
  /** The type or group that the Place tool adds. `yaw` is its rotation. */
  stamp: Subject | undefined;
  yaw: number;
  flavor: string;
  stimulus: string;
  intensity: number;
  workLight: boolean;
  drawer: 'Problems' | 'Graph' | undefined;
}

/** The editor's state that the panels and the viewport share: the project, the views, the selection and the options. */
export class Workspace {
  readonly project: Project;
  readonly picture: Picture;
  readonly fly: Fly;
  readonly plan = new Plan();
  inPlan = false;
  /** The source of a link that is half made. */
  linkSource: Subject | undefined;
  readonly options: Readonly<Options> = {
    tool: 'Select',
    grid: 0.2,
    roomHeight: 3,
    solidHeight: 1,
    style: DEFAULT_STYLE,
    shape: 'box',
    material: '',
    stamp: undefined,
    yaw: 0,
    flavor: Controls.name,
    stimulus: '',
    intensity: 10,
    workLight: true,
    drawer: undefined,
  };
  private isBackingUpTyping = false;
  private selected: readonly Subject[] = [];

  /** @param refresh Redraws the panels and the viewport. */
  constructor(
    readonly host: EditorHost,
    backups: BackupStore,
    readonly refresh: () => void,
  ) {
    this.project = new Project(host, backups, refresh);
    this.fly = new Fly(host.view);
    this.picture = new Picture(host.view, refresh);
  }

  get model(): Model | undefined {
    return this.project.model;
  }

  /** The active view. */
  get view(): Fly | Plan {
    return this.inPlan ? this.plan : this.fly;
  }

  /** The selected items that exist. An item that an undo has removed is selected again after a redo. */
  get selection(): readonly Subject[] {
    return this.selected.filter((subject) => this.model?.definitionOf(subject));
  }

  /** Sets up the first view. If the camera is in no room, the 3D view would be empty, so the plan is shown. */
  begin(): void {
    const { mission, hasErrors } = this.project;
    if (hasErrors) this.set({ drawer: 'Problems' });
    if (mission?.terrain.rooms.at(this.fly.camera.eye)) return;
    this.inPlan = true;
    if (this.model?.all('rooms').length === 0) this.set({ tool: 'Room' });
    this.frame();
  }

  isSelected(subject: Subject | undefined): boolean {
    return this.selected.some((each) => isSame(each, subject));
  }

  select(subjects: readonly Subject[]): void {
    this.selected = subjects;
    this.refresh();
  }

  /** Selects an item as a click does. With `toggles`, the item is added to the selection or removed from it. */
  choose(subject: Subject, toggles: boolean): void {
    if (!toggles) this.select([subject]);
    else
      this.select(
        this.isSelected(subject) ? this.selected.filter((each) => !isSame(each, subject)) : [...this.selected, subject],
      );
  }

  visit(subject: Subject): void {
    this.selected = [subject];
    this.frame();
  }

  /** Brings the selection into view, or the whole level if nothing is selected. */
  frame(): void {
    const { model, selection } = this;
    const box =
      model && boxRound((selection.length > 0 ? selection : model.all('rooms')).map((each) => model.boundsOf(each)));
    if (model && box) {
      this.plan.frame(box, selection.length > 0 ? model.mission.terrain : undefined);
      this.fly.frame(box, model.survey.space);
    }
    this.refresh();
  }

  /** Switches between the plan and the 3D view, and keeps the same place in view. */
  togglePlan(): void {
    const { model, fly, plan } = this;
    if (model && !this.inPlan) plan.show(fly.camera.eye, model.mission.terrain);
    else if (model) {
      const box = boxRound(this.selection.map((each) => model.boundsOf(each)));
      if (box && plan.spot(centreOf(box))) fly.frame(box, model.survey.space);
      else fly.camera.eye = plan.eye;
    }
    this.inPlan = !this.inPlan;
    this.refresh();
  }

  set(options: Partial<Options>): void {
    // A notice would hide the new tool's hint.
    if (options.tool && options.tool !== this.options.tool) this.project.notice = undefined;
    if (options.tool) this.linkSource = undefined;
    Object.assign(this.options, options);
    this.refresh();
  }

  snap(metres: number): number {
    return Math.round(metres / this.options.grid) * this.options.grid;
  }

  /** Snaps x and z to the grid. */
  snapFlat({ x, y, z }: Vec): Vec {
    return { x: this.snap(x), y, z: this.snap(z) };
  }

  edit(label: string, plan: (model: Model) => readonly Edit[]): void {
    if (this.isBackingUpTyping) this.project.setTyping(plan);
    else void this.project.edit(label, plan);
  }

  /**
   * Runs a field's commit so that its edit goes to the backup and not to the level. With no commit, it drops the last
   * such edit.
   */
  rehearse(commit: (() => void) | undefined): void {
    this.project.setTyping(undefined);
    this.isBackingUpTyping = true;
    try {
      commit?.();
    } finally {
      this.isBackingUpTyping = false;
    }
  }

  /** Queues an edit, and selects the items that it creates. */
  make(label: string, plan: (model: Model) => Making): void {
    this.edit(label, (model) => {
      const { edits, made } = plan(model);
      this.selected = made;
      return edits;
    });
  }

  /** Renames an item. If the item is still selected when the rename runs, it stays selected. */
  rename(subject: Subject, name: string): void {
    if (this.isBackingUpTyping)
      return this.project.setTyping((model) => this.project.renameEdits(model, subject, name));
    void this.project.rename(subject, name, (renamed) => {
      this.selected = this.selected.flatMap((each) => (isSame(each, subject) ? renamed : each));
    });
  }

  tell(text: string): void {
    this.project.notice = { text, bad: true };
    this.refresh();
  }
}
