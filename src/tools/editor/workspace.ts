import type { Edit } from '../../content/edit/edit.ts';
import { isSameItem, unionOfBoxes, type EditorModel, type LevelItem } from '../../content/edit/editor-model.ts';
import type { Brush } from '../../content/edit/ground-edits.ts';
import type { ItemEdits } from '../../content/edit/item-edits.ts';
import type { NewShapeName } from '../../content/edit/new-shapes.ts';
import { itemsInRooms } from '../../content/edit/room-contents.ts';
import { snapToGrid } from '../../content/edit/wall-snapping.ts';
import { DEFAULT_STYLE } from '../../rules/names.ts';
import { Controls } from '../../rules/traps/properties.ts';
import { centreOf } from '../../space/math/box.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { EditorHost } from './host.ts';
import type { BackupStore } from './project/backup-store.ts';
import { Project } from './project/project.ts';
import { FlyView } from './viewport/fly-view.ts';
import { LevelPreview } from './viewport/level-preview.ts';
import { PlanView } from './viewport/plan-view.ts';

export const GRID_SIZES = [0.05, 0.1, 0.2, 0.5, 1, 2];

export type ToolName = 'Select' | 'Room' | 'Solid' | 'Paint' | 'Place' | 'Link' | 'Try' | 'Sculpt' | 'Track';

/** The tools' settings. Names are as the level would write them. */
export interface ToolOptions {
  tool: ToolName;
  /** The grid step in metres. */
  grid: number;
  roomHeight: number;
  solidHeight: number;
  style: string;
  roomShape: NewShapeName;
  solidShape: NewShapeName;
  /** Whether moving or turning a room takes along what is in it. */
  carriesContents: boolean;
  brush: Brush['mode'];
  brushRadius: number;
  brushDepth: number;
  material: string;
  /** The type or group that the Place tool adds. `yaw` is its rotation. */
  stamp: LevelItem | undefined;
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
  readonly preview: LevelPreview;
  readonly fly: FlyView;
  readonly plan = new PlanView();
  inPlan = false;
  /** The source of a link that is half made, or the end of a track that is being laid. */
  linkSource: LevelItem | undefined;
  /** The corners of an outline that is being drawn. */
  sketch: readonly Vec[] = [];
  readonly options: Readonly<ToolOptions> = {
    tool: 'Select',
    grid: 0.2,
    roomHeight: 3,
    solidHeight: 1,
    style: DEFAULT_STYLE,
    roomShape: 'box',
    solidShape: 'box',
    carriesContents: true,
    brush: 'raise',
    brushRadius: 3,
    brushDepth: 0.5,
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
  private selected: readonly LevelItem[] = [];

  /** @param refresh Redraws the panels and the viewport. */
  constructor(
    readonly host: EditorHost,
    backups: BackupStore,
    readonly refresh: () => void,
  ) {
    this.project = new Project(host, backups, refresh);
    this.fly = new FlyView(host.view);
    this.preview = new LevelPreview(host.view, refresh);
  }

  get model(): EditorModel | undefined {
    return this.project.model;
  }

  /** The active view. */
  get view(): FlyView | PlanView {
    return this.inPlan ? this.plan : this.fly;
  }

  /** The selected items that exist. An item that an undo has removed is selected again after a redo. */
  get selection(): readonly LevelItem[] {
    return this.selected.filter((subject) => this.model?.definitionOf(subject));
  }

  /** Sets up the first view. If the camera is in no room, the 3D view would be empty, so the plan is shown. */
  begin(): void {
    const { mission, hasErrors } = this.project;
    if (hasErrors) this.setOptions({ drawer: 'Problems' });
    if (mission?.terrain.rooms.at(this.fly.camera.eye)) return;
    this.inPlan = true;
    if (this.model?.all('rooms').length === 0) this.setOptions({ tool: 'Room' });
    this.frame();
  }

  isSelected(subject: LevelItem | undefined): boolean {
    return this.selected.some((each) => isSameItem(each, subject));
  }

  select(subjects: readonly LevelItem[]): void {
    this.selected = subjects;
    this.refresh();
  }

  /** Selects an item as a click does. With `toggles`, the item is added to the selection or removed from it. */
  clickSelect(subject: LevelItem, toggles: boolean): void {
    if (!toggles) this.select([subject]);
    else
      this.select(
        this.isSelected(subject)
          ? this.selected.filter((each) => !isSameItem(each, subject))
          : [...this.selected, subject],
      );
  }

  selectAndFrame(subject: LevelItem): void {
    this.selected = [subject];
    this.frame();
  }

  /** Brings the selection into view, or the whole level if nothing is selected. */
  frame(): void {
    const { model, selection } = this;
    const box =
      model &&
      unionOfBoxes((selection.length > 0 ? selection : model.all('rooms')).map((each) => model.boundsOf(each)));
    if (model && box) {
      this.plan.frame(box, selection.length > 0 ? model.mission.terrain : undefined);
      this.fly.frame(box, model.analysis.space);
    }
    this.refresh();
  }

  /** Switches between the plan and the 3D view, and keeps the same place in view. */
  togglePlan(): void {
    const { model, fly, plan } = this;
    if (model && !this.inPlan) plan.centreOn(fly.camera.eye, model.mission.terrain);
    else if (model) {
      const box = unionOfBoxes(this.selection.map((each) => model.boundsOf(each)));
      if (box && plan.toScreen(centreOf(box))) fly.frame(box, model.analysis.space);
      else fly.camera.eye = plan.eye;
    }
    this.inPlan = !this.inPlan;
    this.refresh();
  }

  setOptions(options: Partial<ToolOptions>): void {
    // A notice would hide the new tool's hint.
    if (options.tool && options.tool !== this.options.tool) this.project.notice = undefined;
    if (options.tool) this.linkSource = undefined;
    if (options.tool ?? options.roomShape ?? options.solidShape) this.sketch = [];
    Object.assign(this.options, options);
    this.refresh();
  }

  setSketch(corners: readonly Vec[]): void {
    this.sketch = corners;
    this.project.notice = undefined;
    this.refresh();
  }

  /** The items that move and turn with these, besides them. */
  carriedBy(model: EditorModel, subjects: readonly LevelItem[]): LevelItem[] {
    return this.options.carriesContents ? itemsInRooms(model, subjects) : [];
  }

  snap(metres: number): number {
    return Math.round(metres / this.options.grid) * this.options.grid;
  }

  /** Snaps x and z to the grid. */
  snapFlat(point: Vec): Vec {
    return snapToGrid(point, this.options.grid);
  }

  edit(label: string, plan: (model: EditorModel) => readonly Edit[]): void {
    if (this.isBackingUpTyping) this.project.setTyping(plan);
    else void this.project.edit(label, plan);
  }

  /**
   * Runs a field's commit so that its edit goes to the backup and not to the level. With no commit, it drops the last
   * such edit.
   */
  backUpTyping(commit: (() => void) | undefined): void {
    this.project.setTyping(undefined);
    this.isBackingUpTyping = true;
    try {
      commit?.();
    } finally {
      this.isBackingUpTyping = false;
    }
  }

  /** Queues an edit, and selects the items that it creates. */
  editAndSelect(label: string, plan: (model: EditorModel) => ItemEdits): void {
    this.edit(label, (model) => {
      const { edits, made } = plan(model);
      this.selected = made;
      return edits;
    });
  }

  /** Renames an item. If the item is still selected when the rename runs, it stays selected. */
  rename(subject: LevelItem, name: string): void {
    if (this.isBackingUpTyping)
      return this.project.setTyping((model) => this.project.renameEdits(model, subject, name));
    void this.project.rename(subject, name, (renamed) => {
      this.selected = this.selected.flatMap((each) => (isSameItem(each, subject) ? renamed : each));
    });
  }

  showError(text: string): void {
    this.project.notice = { text, bad: true };
    this.refresh();
  }
}
