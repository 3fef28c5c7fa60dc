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

/** What the tools work with. Names are as the level would write them. */
export interface Options {
  tool: ToolName;
  /** Metres. */
  grid: number;
  roomHeight: number;
  solidHeight: number;
  style: string;
  shape: string;
  material: string;
  /** A type or a group, and how it will be turned. */
  stamp: Subject | undefined;
  yaw: number;
  flavor: string;
  stimulus: string;
  intensity: number;
  workLight: boolean;
  drawer: 'Problems' | 'Graph' | undefined;
}

/** All that the panels and the viewport share. */
export class Workspace {
  readonly project: Project;
  readonly picture: Picture;
  readonly fly: Fly;
  readonly plan = new Plan();
  inPlan = false;
  /** The first end of a link that is being made. */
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
  private isRehearsing = false;
  private selected: readonly Subject[] = [];

  /** @param refresh Shows the panels and the viewport anew. */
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

  /** The one of the two that the level is seen through. */
  get view(): Fly | Plan {
    return this.inPlan ? this.plan : this.fly;
  }

  /** What an undo has taken away is left out, and comes back with a redo. */
  get selection(): readonly Subject[] {
    return this.selected.filter((subject) => this.model?.definitionOf(subject));
  }

  /** Where the picture would show nothing, it begins with the plan. */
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

  /** As a click does: with Shift, it joins or leaves the selection. */
  choose(subject: Subject, adds: boolean): void {
    if (!adds) this.select([subject]);
    else
      this.select(
        this.isSelected(subject) ? this.selected.filter((each) => !isSame(each, subject)) : [...this.selected, subject],
      );
  }

  /** Selects it, and brings it into view. */
  visit(subject: Subject): void {
    this.selected = [subject];
    this.frame();
  }

  /** Brings the selection into view, or with none, the whole level. */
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

  /** Each view takes over where the other was. */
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

  /** Across the ground only. */
  snapFlat({ x, y, z }: Vec): Vec {
    return { x: this.snap(x), y, z: this.snap(z) };
  }

  edit(label: string, plan: (model: Model) => readonly Edit[]): void {
    if (this.isRehearsing) this.project.setTyping(plan);
    else void this.project.edit(label, plan);
  }

  /** Runs a field's commit so that its edit goes only to the backup. With none, the last such edit is dropped. */
  rehearse(commit: (() => void) | undefined): void {
    this.project.setTyping(undefined);
    this.isRehearsing = true;
    try {
      commit?.();
    } finally {
      this.isRehearsing = false;
    }
  }

  /** Selects what the edit makes. */
  make(label: string, plan: (model: Model) => Making): void {
    this.edit(label, (model) => {
      const { edits, made } = plan(model);
      this.selected = made;
      return edits;
    });
  }

  /** The selection follows the new name, unless it has moved on meanwhile. */
  rename(subject: Subject, name: string): void {
    if (this.isRehearsing) return this.project.setTyping((model) => this.project.renameEdits(model, subject, name));
    void this.project.rename(subject, name, (renamed) => {
      this.selected = this.selected.flatMap((each) => (isSame(each, subject) ? renamed : each));
    });
  }

  tell(text: string): void {
    this.project.notice = { text, bad: true };
    this.refresh();
  }
}
