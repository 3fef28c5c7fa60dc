import { DoubleSide, Group, Mesh, PlaneGeometry, ShaderMaterial, type Texture } from 'three';
import type { Art } from '../../../content/art/art.ts';
import type { Entity } from '../../../ecs/index.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { OpenSea } from '../../../game/core/surfaces.ts';
import { Liquid } from '../../../space/fields/properties.ts';
import { centreOf, containsPoint, sizeOf, type Box } from '../../../space/math/box.ts';
import { vec, type Vec } from '../../../space/math/vector.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { TickTransition } from '../../animation/tick-transition.ts';
import type { PortalVisibility } from '../../culling/portal-visibility.ts';
import { NOT_UNDERWATER } from '../../lighting/uniforms.ts';
import type { MaterialParams } from '../../materials/finish.ts';
import type { MaterialLibrary } from '../../materials/library.ts';
import { DeepWaterBoxes, MAX_DEEP_WATER_BOXES, type DeepWaterBox } from './deep-water-boxes.ts';
import { FALL_FRAGMENT, FALL_VERTEX } from './fall-shader.ts';
import { FALL_ATTRIBUTES, FALL_SHAPE, footOf, rowsOfFalls } from './falls.ts';
import { InstanceRows } from './instance-rows.ts';
import { LiquidLooks } from './liquid-look.ts';
import { LIQUID_FRAGMENT, LIQUID_VERTEX } from './liquid-shader.ts';
import { PoolTiles, type Tile } from './pool-tiles.ts';
import { Rings } from './rings.ts';
import { TILE_ATTRIBUTES, TILE_SHAPE, rowOfDeepWater, rowOfTile } from './tile-rows.ts';
import { EASING_TICKS, TileStates } from './tile-states.ts';

/** The brightness of the underwater fog, as a multiple of the liquid's colour, and the most light that it may have. */
const FOG = { brightness: 0.75, brightest: 0.022 };
/** The metres of deep water that its surface draws. `applyDeepWater` shades what lies deeper. */
const TOP_LAYER = 0.2;
/** Render orders. A surface is drawn before flames and smoke when seen from above, and after them from below. */
const ORDER = { above: -1, below: 10 };
/** The render order of a transparent effect that is under a surface, and must be seen through it. */
export const UNDERWATER_RENDER_ORDER = ORDER.above - 1;

export const surfaceOrderOf = (eye: Vec, level: number): number => (eye.y < level ? ORDER.below : ORDER.above);

export interface WaterFrame {
  readonly blend: number;
  readonly eye: Vec;
  readonly visible: ReadonlySet<Room>;
  /** Undefined when nothing is culled. Both meshes are then drawn even if empty, which compiles their shaders. */
  readonly visibility: PortalVisibility | undefined;
}

interface DeepWater {
  readonly entity: Entity;
  readonly bounds: Box;
}

const isSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((each, at) => each === b[at]);

/**
 * Draws the surfaces of all pools and deep water in one call, and all falls in another. It also tells the other shaders
 * when the camera is under a surface.
 */
export class WaterSurfaces {
  readonly group = new Group();
  readonly tiles: PoolTiles;
  readonly surfaces: InstanceRows;
  readonly falls: InstanceRows;
  private readonly looks: LiquidLooks;
  private readonly states = new TileStates();
  private readonly rings: Rings;
  private readonly boxes: DeepWaterBoxes;
  private readonly plane = new PlaneGeometry().rotateX(-Math.PI / 2);
  private readonly deepSlots: number[] = [];
  private readonly clock = { value: 0 };
  /** Counts the ticks played. It leaps forward at a jump in time, which ends all easing. */
  private ticks = 0;
  private isEased = false;
  /** What each mesh was last filled from. */
  private filledFrom: Record<'surfaces' | 'falls', readonly unknown[]> = { surfaces: [], falls: [] };

  constructor(
    private readonly game: ReadonlyGame,
    art: Art,
    private readonly materials: MaterialLibrary,
    noise: Texture,
  ) {
    this.looks = new LiquidLooks(game, art, materials);
    this.tiles = new PoolTiles(game, this.looks, this.states);
    this.boxes = new DeepWaterBoxes(materials.lighting);
    this.rings = new Rings(game, (box) => this.surfaceIn(box));
    const uniforms = { ...materials.lighting, noise: { value: noise } };
    const blended = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    const surface = new ShaderMaterial({
      name: 'liquid surface',
      vertexShader: LIQUID_VERTEX,
      fragmentShader: LIQUID_FRAGMENT,
      uniforms: {
        ...uniforms,
        ...materials.textures.uniforms,
        ...this.rings.uniforms,
        tileStates: this.states.uniform,
        clock: this.clock,
      },
      premultipliedAlpha: true,
      ...blended,
    });
    const fall = new ShaderMaterial({
      name: 'liquid fall',
      vertexShader: FALL_VERTEX,
      fragmentShader: FALL_FRAGMENT,
      uniforms,
      ...blended,
    });
    this.surfaces = new InstanceRows(TILE_ATTRIBUTES, TILE_SHAPE, surface);
    this.falls = new InstanceRows(FALL_ATTRIBUTES, FALL_SHAPE, fall);
    this.falls.mesh.renderOrder = ORDER.above + 0.5;
    this.group.add(this.surfaces.mesh, this.falls.mesh);
  }

  /** A flat mesh for the top of each `Liquid`. */
  rainOccluders(): Mesh[] {
    return this.deepWaters().map(({ bounds }) => {
      const mesh = new Mesh(this.plane, this.materials.surface);
      mesh.position.copy(centreOf(bounds)).setY(bounds.max.y);
      mesh.scale.copy(sizeOf(bounds));
      mesh.updateMatrixWorld();
      return mesh;
    });
  }

  /** Whether a point is in a liquid. */
  covers(point: Vec): boolean {
    return this.liquidOver(point) !== undefined;
  }

  afterTick(transition: TickTransition): void {
    this.ticks += transition === 'played' ? 1 : EASING_TICKS.cover;
    if (transition === 'played') this.rings.afterTick(() => this.tiles.falls.map(footOf));
    else this.isEased = false;
  }

  update({ blend, eye, visible, visibility }: WaterFrame): void {
    const { tiles, surfaces, falls, filledFrom } = this;
    // Without a tick, a change is an edit or a restore. Nothing would ease it in.
    tiles.update(this.ticks, this.isEased && Math.floor(this.clock.value) !== this.ticks);
    this.isEased = true;
    this.clock.value = this.ticks + Math.min(blend, 0.99);
    this.rings.update(blend, eye);

    const [sea] = this.game.world.all(OpenSea);
    const deep = this.deepWaters()
      .filter(({ entity, bounds }) => entity !== sea && (visibility?.maySee(bounds) ?? true))
      .map(({ entity, bounds }) => ({ bounds, look: this.looks.of(entity) }));
    const isInSight = ({ span }: Tile): boolean => !span.room || visible.has(span.room);
    const sources = {
      surfaces: [tiles.versions.shapes, ...visible, ...deep.flatMap(({ bounds, look }) => [bounds, look])],
      falls: [tiles.versions.flow, ...visible],
    };
    if (!isSame(sources.surfaces, filledFrom.surfaces)) {
      const shown = tiles.all.filter(isInSight).toSorted((a, b) => a.look.order - b.look.order);
      this.boxes.set(deep);
      surfaces.fill([
        ...deep.map((each, at) => this.rowOfDeepWater(each, at)),
        ...shown.map((tile) => rowOfTile(tile, tiles, this.wallsOf(tile.span.room))),
      ]);
    }
    if (!isSame(sources.falls, filledFrom.falls)) {
      const shown = tiles.falls.filter(
        ({ tile, edge: { to } }) => isInSight(tile) || (to.room && visible.has(to.room)),
      );
      falls.fill(rowsOfFalls(shown));
    }
    this.filledFrom = sources;
    this.states.upload();
    for (const { mesh, count } of [surfaces, falls]) mesh.visible = count > 0 || !visibility;
    surfaces.mesh.renderOrder = surfaceOrderOf(eye, this.setMurk(eye));
  }

  dispose(): void {
    for (const part of [this.surfaces, this.falls, this.states, this.rings, this.boxes, this.plane]) part.dispose();
  }

  private rowOfDeepWater({ bounds, look }: DeepWaterBox, index: number): number[] {
    const slot = (this.deepSlots[index] ??= this.states.allocate());
    const depth = Math.min(sizeOf(bounds).y, index < MAX_DEEP_WATER_BOXES ? TOP_LAYER : Infinity);
    this.states.write(slot, { surface: bounds.max.y, depth, x: 0, z: 0, cover: 1, isFull: false });
    const over = this.game.space.terrain.rooms.at({ ...centreOf(bounds), y: bounds.max.y + TOP_LAYER });
    return rowOfDeepWater(bounds, slot, look, this.wallsOf(over));
  }

  private wallsOf(room: Room | undefined): MaterialParams {
    return this.materials.paramsOf((room ?? this.game.space.terrain.rooms.all[0]).walls);
  }

  private deepWaters(): DeepWater[] {
    const { world, space } = this.game;
    return world.all(Liquid).flatMap((entity) => {
      const bounds = space.bodies.of(entity)?.bounds;
      return bounds ? { entity, bounds } : [];
    });
  }

  /** The liquid that a point is in, and the height of its surface. */
  private liquidOver(point: Vec): { readonly entity: Entity; readonly surface: number } | undefined {
    const [deep] = this.deepWaters()
      .filter(({ bounds }) => containsPoint(bounds, point))
      .toSorted((a, b) => b.bounds.max.y - a.bounds.max.y);
    if (deep) return { entity: deep.entity, surface: deep.bounds.max.y };
    const { liquids } = this.game.space.fields;
    const cell = liquids.cellsUnder(point).find((each) => {
      const { min, max } = liquids.shapeOf(each).box;
      return min.y <= point.y && point.y < max.y;
    });
    const span = cell && liquids.spanOf(cell);
    return span && { entity: cell.owner, surface: liquids.surfaceOf(span) };
  }

  private surfaceIn(box: Box): number | undefined {
    const { x, z } = centreOf(box);
    const heights = this.deepWaters()
      .filter(({ bounds }) => containsPoint(bounds, vec(x, bounds.max.y, z)))
      .map(({ bounds }) => bounds.max.y);
    const pooled = this.game.space.fields.liquids.surfaceUnder(centreOf(box));
    return [pooled, ...heights].find((y) => y !== undefined && y >= box.min.y && y <= box.max.y);
  }

  /** @returns The height of the surface that the eye is under. */
  private setMurk(eye: Vec): number {
    const murk = this.materials.lighting.murk.value.set(0, 0, 0, NOT_UNDERWATER);
    const over = this.liquidOver(eye);
    if (over) {
      const { r, g, b } = this.looks.of(over.entity).colour;
      const scale = Math.min(FOG.brightness, FOG.brightest / Math.max(r, g, b, 1e-6));
      murk.set(r * scale, g * scale, b * scale, over.surface);
    }
    return murk.w;
  }
}
