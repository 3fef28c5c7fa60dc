import { nameOfItem, type LevelItem } from '../../../content/edit/editor-model.ts';
import { addItem } from '../../../content/edit/item-edits.ts';
import { tripleOf } from '../../../content/edit/transform-items.ts';
import { Hull } from '../../../space/collision/hull.ts';
import { CUBE } from '../../../space/collision/polyhedra.ts';
import { fromAngles } from '../../../space/math/quaternion.ts';
import {
  addScaled,
  atHeight,
  dot,
  heading,
  raise,
  subtract,
  vec,
  yawOf,
  type Vec,
} from '../../../space/math/vector.ts';
import { Shape } from '../../../space/placement.ts';
import type { Hit } from '../../../space/space.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { hullEdges } from '../../drawing/polylines.ts';
import { HOVERED_STYLE, drawGridPatch } from '../viewport/draw-gizmos.ts';
import { EYE_HEIGHT } from '../viewport/plan-view.ts';
import type { EditorTool, ToolContext } from './tool.ts';

/** Distance in metres within which a hanging entity snaps to a wall. */
const WALL_SNAP_DISTANCE = 0.7;

interface Pose {
  readonly at: Vec;
  readonly yaw: number;
  readonly half: Vec | undefined;
  readonly centred: boolean;
}

function wallNear({ model }: ToolContext, point: Vec): Hit | undefined {
  const hits = [0, 90, 180, 270].flatMap(
    (yaw) => model.analysis.space.ray(point, addScaled(point, heading(yaw), WALL_SNAP_DISTANCE)) ?? [],
  );
  return hits.filter(({ fraction }) => fraction > 0).toSorted((a, b) => a.fraction - b.fraction)[0];
}

/**
 * Computes where a new item goes. A type with its origin at its base stands on the surface. A centred type hangs, with
 * its back to a wall if one is near.
 */
function poseOf(toolContext: ToolContext, stamp: LevelItem): Pose | undefined {
  const { workspace, model, hit } = toolContext;
  if (!hit.support) return undefined;
  const type = model.holderOf(stamp);
  const shape = model.world.has(type, Shape) ? model.world.read(type, Shape) : undefined;
  const body = {
    half: shape && vec(shape.width / 2, shape.height / 2, shape.depth / 2),
    centred: shape?.centred ?? false,
  };
  const { point, normal } = hit.support;
  const onFloor = body.centred && normal.y > 0.5 ? raise(point, EYE_HEIGHT) : point;
  const wall = Math.abs(normal.y) < 0.5 ? hit.support : body.centred ? wallNear(toolContext, onFloor) : undefined;
  const snapped = workspace.snapFlat(onFloor);
  if (!wall) return { ...body, at: snapped, yaw: workspace.options.yaw };
  const level = atHeight(snapped, workspace.snap(snapped.y));
  const standOff = (body.half?.z ?? 0) + dot(subtract(wall.point, level), wall.normal);
  return { ...body, at: addScaled(level, wall.normal, standOff), yaw: Math.round(yawOf(wall.normal)) };
}

export const placeTool: EditorTool = {
  name: 'Place',
  hint: 'Choose a type or a group on the left, and click where it goes. R turns it first.',
  press(toolContext) {
    const { workspace } = toolContext;
    const { stamp } = workspace.options;
    const pose = stamp && poseOf(toolContext, stamp);
    if (!stamp) workspace.showError('Choose a type or a group on the left first.');
    if (!stamp || !pose) return undefined;
    const name = nameOfItem(stamp);
    const isGroup = stamp.set === 'groups';
    const written = { [isGroup ? 'group' : 'is']: name, at: tripleOf(pose.at), yaw: pose.yaw || undefined };
    const id = name[0].toLowerCase() + name.slice(1);
    workspace.editAndSelect(`Place ${name}`, (model) =>
      addItem(model, isGroup ? 'places' : 'entities', id, written, pose.at),
    );
    return undefined;
  },
  hover(pen, toolContext) {
    const { options, inPlan } = toolContext.workspace;
    const pose = options.stamp && poseOf(toolContext, options.stamp);
    if (!options.stamp || !pose) return;
    const { at, yaw, half, centred } = pose;
    const style = { ...HOVERED_STYLE, behind: 0.8 };
    if (!inPlan && !centred) drawGridPatch(pen, at, options.grid);
    if (half) pen.lines(hullEdges(new Hull(CUBE, raise(at, centred ? 0 : half.y), half, fromAngles(yaw))), style);
    else pen.glyph(at, 'diamond', 5, style);
    const facing = [at, addScaled(at, heading(yaw), (half?.z ?? 0) + 0.6)];
    pen.line(facing, style);
    pen.arrow(facing, 1, style);
    pen.label(
      [at],
      { title: nameOfItem(options.stamp), detail: tripleOf(at).join(', ') },
      style,
      LABEL_PRIORITY.inspected,
    );
  },
};
