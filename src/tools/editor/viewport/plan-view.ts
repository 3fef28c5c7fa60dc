import type { EditorModel } from '../../../content/edit/editor-model.ts';
import { centreOf, containsPoint, expandBox, sizeOf, type Box } from '../../../space/math/box.ts';
import { polygonContains } from '../../../space/math/polygon.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { UP, atHeight, flatDistance, mix, vec, type Vec } from '../../../space/math/vector.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { Terrain } from '../../../space/terrain/terrain.ts';
import { findStoreys } from '../../../ui/map/storeys.ts';
import { needsMarker } from '../../drawing/needs-marker.ts';
import type { Projection, ScreenPoint } from '../../drawing/projector.ts';
import { PICK_RADIUS, placedBodies, raycastSurface, type PointerHit } from './pointer-hit.ts';

/** The eye's height above the floor, in metres. */
export const EYE_HEIGHT = 1.6;
/** Distances in metres below and above the floor within which an entity belongs to the storey. */
const STOREY = { below: 0.9, above: 2.9 };
/** Zoom limits in pixels per metre. */
const SCALES = { least: 2, most: 400, framing: 60 };
const PIXELS_PER_SECOND = 600;
/** The fraction of the window that the panels leave free. */
const FREE_FRACTION = 0.5;

const DOWN = vec(0, -1, 0);

/** The editor's top-down orthographic view of one storey, with north at the top. */
export class PlanView implements Projection {
  /** The height of the storey's floor. */
  floor = 0;
  centre = { x: 0, z: 0 };
  /** The zoom in pixels per metre. */
  scale = 40;

  get eye(): Vec {
    return vec(this.centre.x, this.floor + EYE_HEIGHT, this.centre.z);
  }

  get width(): number {
    return innerWidth;
  }

  get height(): number {
    return innerHeight;
  }

  project({ x, z }: Pick<Vec, 'x' | 'z'>): ScreenPoint {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 + (z - this.centre.z) * this.scale,
    };
  }

  pointAt({ x, y }: ScreenPoint): Vec {
    return vec(
      this.centre.x + (x - this.width / 2) / this.scale,
      this.floor,
      this.centre.z + (y - this.height / 2) / this.scale,
    );
  }

  toScreen(point: Vec): ScreenPoint | undefined {
    const screenPoint = this.project(point);
    return screenPoint.x >= 0 && screenPoint.y >= 0 && screenPoint.x <= this.width && screenPoint.y <= this.height
      ? screenPoint
      : undefined;
  }

  projectPolygon(points: readonly Vec[]): ScreenPoint[] {
    return points.map((point) => this.project(point));
  }

  distanceFade(): number {
    return 1;
  }

  /** A point on another storey is drawn as if it were behind a wall. */
  isOccluded({ y }: Vec): boolean {
    return y < this.floor - STOREY.below || y > this.floor + STOREY.above + 0.2;
  }

  /** Whether a room's volume reaches into this storey. */
  includesRoom({ min, max }: Box): boolean {
    return min.y < this.floor + EYE_HEIGHT + 0.5 && max.y > this.floor + 0.05;
  }

  /** Whether a body stands or hangs on this storey. */
  includesBody({ min, max }: Box): boolean {
    return min.y < this.floor + STOREY.above && max.y >= this.floor - 0.05 - (max.y - min.y < 1 ? STOREY.below : 0);
  }

  projection(): Projection {
    return this;
  }

  pick(model: EditorModel, screenPoint: ScreenPoint): PointerHit {
    const point = this.pointAt(screenPoint);
    const margin = PICK_RADIUS / this.scale;
    const isOver = (box: Box): boolean => containsPoint(box, atHeight(point, box.min.y));
    const candidates = placedBodies(model).flatMap((body) => {
      const { x, z } = sizeOf(body.bounds);
      if (!this.includesBody(body.bounds)) return [];
      const metres = flatDistance(body.middle, point);
      if (metres <= margin) return [{ body, rank: metres - margin }];
      return !needsMarker(model.world, body) && isOver(expandBox(body.bounds, margin / 3))
        ? [{ body, rank: x * z }]
        : [];
    });
    const nearest = candidates.toSorted((a, b) => a.rank - b.rank).at(0);
    const room = model.mission.terrain.rooms.all.find(
      ({ bounds, outline }) => this.includesRoom(bounds) && isOver(bounds) && polygonContains(outline, point),
    );
    const top = room && this.castingPoint(model, room, point);
    return {
      screenPoint,
      from: atHeight(point, this.floor + 1000),
      direction: DOWN,
      entity: nearest && model.itemOf(nearest.body.entity),
      // The outline of a sky room also covers the walls of its buildings.
      ...(top && model.mission.terrain.rooms.at(top)
        ? raycastSurface(model, top, atHeight(top, top.y - 100))
        : { surface: undefined, support: { point, normal: UP } }),
    };
  }

  /** Where a picking ray starts: at eye height in the room, or above a ground or a hull that rises higher than that. */
  private castingPoint({ mission }: EditorModel, { bounds, sky }: Room, point: Vec): Vec {
    const { terrain } = mission;
    const [floor, top] = [atHeight(point, bounds.min.y + 0.01), atHeight(point, bounds.max.y - 0.01)];
    // A shaped ceiling may be lower than the eye.
    const vaults = sky ? [] : terrain.solidPieces.along(floor, top).filter(({ solid }) => !solid);
    const ceiling = mix(
      floor,
      top,
      Math.min(1, ...vaults.map(({ hull }) => 0.99 * (hull.ray(floor, top)?.fraction ?? 2))),
    );
    const rocks = terrain.solidPieces
      .along(ceiling, floor)
      .flatMap(({ hull, solid }) => (solid?.shape === 'hull' ? hull : []));
    const surfaces = [...rocks, ...terrain.groundsAlong(ceiling, floor)].flatMap((each) => {
      const hit = each.bounds.min.y < this.floor + EYE_HEIGHT ? each.ray(ceiling, floor) : undefined;
      return hit ? mix(ceiling, floor, hit.fraction).y : [];
    });
    return atHeight(point, clamp(Math.max(this.floor, ...surfaces) + EYE_HEIGHT, floor.y, ceiling.y));
  }

  drag(right: number, down: number): void {
    this.centre = { x: this.centre.x - right / this.scale, z: this.centre.z - down / this.scale };
  }

  /** Zooms about the point under the pointer. */
  zoom(notches: number, screenPoint: ScreenPoint): void {
    const pivot = this.pointAt(screenPoint);
    this.scale = clamp(this.scale * 1.2 ** notches, SCALES.least, SCALES.most);
    const { x, y } = this.project(pivot);
    this.drag(screenPoint.x - x, screenPoint.y - y);
  }

  moveByKeys(isDown: (code: string) => boolean, seconds: number): void {
    const pixels = (plus: string, minus: string): number =>
      (+isDown(plus) - +isDown(minus)) * PIXELS_PER_SECOND * seconds;
    this.drag(pixels('KeyA', 'KeyD'), pixels('KeyW', 'KeyS'));
  }

  /** Centres the view on a point, and switches to the storey under it. */
  centreOn(point: Vec, terrain: Terrain): void {
    this.centre = { x: point.x, z: point.z };
    const floors = findStoreys(terrain).map(({ level }) => level);
    this.floor = floors.findLast((level) => level <= point.y + STOREY.below) ?? floors[0];
  }

  /**
   * Fits a box in the view.
   * @param terrain If given, the storey changes too where that is needed.
   */
  frame(box: Box, terrain: Terrain | undefined): void {
    const { x, z } = sizeOf(box);
    const middle = centreOf(box);
    this.scale = clamp(Math.min(this.width / x, this.height / z) * FREE_FRACTION, SCALES.least, SCALES.framing);
    if (terrain && !(this.includesBody(box) && box.max.y > this.floor - 0.05))
      this.centreOn(atHeight(middle, box.min.y), terrain);
    else this.centre = { x: middle.x, z: middle.z };
  }

  changeStorey(step: 1 | -1, terrain: Terrain): void {
    const floors = findStoreys(terrain).map(({ level }) => level);
    const next = step > 0 ? floors.find((level) => level > this.floor) : floors.findLast((level) => level < this.floor);
    this.floor = next ?? this.floor;
  }
}
