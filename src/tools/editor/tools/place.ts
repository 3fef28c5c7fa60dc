import { nameOfItem, type LevelItem } from '../../../content/edit/editor-model.ts';
import { addItem } from '../../../content/edit/item-edits.ts';
import { openingSizeOf, snapOpening } from '../../../content/edit/wall-snapping.ts';
import { tidy, tripleOf } from '../../../content/edit/written-shape.ts';
import { Hull } from '../../../space/collision/hull.ts';
import { CUBE } from '../../../space/collision/polyhedra.ts';
import { EPSILON } from '../../../space/math/box.ts';
import { fromAngles } from '../../../space/math/quaternion.ts';
import {
  addScaled,
  atHeight,
  dot,
  heading,
  raise,
  scale,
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
/** How far in metres below a point on a wall its foot is sought. */
const MAX_WALL_HEIGHT = 20;

interface Pose {
  readonly at: Vec;
  readonly yaw: number;
  readonly half: Vec | undefined;
  readonly centred: boolean;
}

function wallNear({ model }: ToolContext, point: Vec): Hit | undefined {
  const hits = [0, 90, 180, 270, 45, 135, 225, 315].flatMap(
    (yaw) => model.analysis.space.ray(point, addScaled(point, heading(yaw), WALL_SNAP_DISTANCE)) ?? [],
  );
  const isWall = ({ fraction, normal }: Hit): boolean => fraction > 0 && Math.abs(normal.y) < 0.5;
  return hits.filter(isWall).toSorted((a, b) => a.fraction - b.fraction)[0];
}

/** Snaps a point on a floor to the grid, and keeps it on the floor if that slopes. */
function snapOnFloor({ workspace, model }: ToolContext, { point, normal }: Pick<Hit, 'point' | 'normal'>): Vec {
  const snapped = workspace.snapFlat(point);
  if (normal.y > 1 - EPSILON || normal.y < 0.5) return snapped;
  const reach = 2 * workspace.options.grid;
  const floor = model.analysis.space.ray(raise(snapped, reach), raise(snapped, -reach));
  return floor && floor.fraction > 0 ? atHeight(snapped, Math.ceil(floor.point.y * 100 - EPSILON) / 100) : point;
}

/** Sets a doorway or another opening into the nearest wall. Pointing at a wall puts it on the floor there. */
function openingPose({ workspace, model, hit }: ToolContext, stamp: LevelItem): Pose | undefined {
  const { grid, yaw } = workspace.options;
  const size = openingSizeOf(model, stamp);
  if (!size || !hit.support) return undefined;
  const { point, normal } = hit.support;
  const inFront = addScaled(point, normal, 0.05);
  const foot = normal.y > 0.5 ? point : model.analysis.space.ray(inFront, raise(inFront, -MAX_WALL_HEIGHT))?.point;
  const pose = foot && snapOpening(model, size, foot, grid, yaw);
  return pose && { ...pose, half: scale(size, 0.5), centred: false };
}

/**
 * Computes where a new item goes. A type with its origin at its base stands on the surface. A centred type hangs, with
 * its back to a wall if one is near.
 */
function poseOf(toolContext: ToolContext, stamp: LevelItem): Pose | undefined {
  const { workspace, model, hit } = toolContext;
  const opening = openingPose(toolContext, stamp);
  if (opening || !hit.support) return opening;
  const type = model.holderOf(stamp);
  const shape = model.world.has(type, Shape) ? model.world.read(type, Shape) : undefined;
  const body = {
    half: shape && vec(shape.width / 2, shape.height / 2, shape.depth / 2),
    centred: shape?.centred ?? false,
  };
  const { point, normal } = hit.support;
  const onFloor = body.centred && normal.y > 0.5 ? raise(point, EYE_HEIGHT) : point;
  const wall = Math.abs(normal.y) < 0.5 ? hit.support : body.centred ? wallNear(toolContext, onFloor) : undefined;
  if (!wall)
    return {
      ...body,
      at: raise(snapOnFloor(toolContext, hit.support), onFloor.y - point.y),
      yaw: workspace.options.yaw,
    };
  // The grid could carry it past the end of a short, slanted wall.
  const snapped = Math.abs(wall.normal.x * wall.normal.z) > EPSILON ? wall.point : workspace.snapFlat(onFloor);
  const level = atHeight(snapped, workspace.snap(snapped.y));
  const standOff = (body.half?.z ?? 0) - (shape?.ahead ?? 0) + dot(subtract(wall.point, level), wall.normal);
  return { ...body, at: addScaled(level, wall.normal, standOff), yaw: tidy(Math.round(yawOf(wall.normal) * 10) / 10) };
}

export const placeTool: EditorTool = {
  name: 'Place',
  hint: () =>
    'Choose a type or a group on the left, and click where it goes. R turns it first, and a doorway sets itself into a wall.',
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
