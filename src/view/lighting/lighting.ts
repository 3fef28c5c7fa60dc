import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { clamp } from '../../space/math/scalar.ts';
import { AXES, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { Interpolator } from '../animation/interpolator.ts';
import type { LevelGeometry } from '../level/level-geometry.ts';
import type { AmbientVolume } from './ambient-volume.ts';
import { CasterTracker, type ShadowCaster } from './casters.ts';
import { DrawCallBudget } from './draw-call-budget.ts';
import { flicker } from './flicker.ts';
import { LampGrid } from './lamp-grid.ts';
import { LampShadows } from './lamp-shadows.ts';
import { LampSlots, type LampSlot } from './lamp-slots.ts';
import { chooseLamps, lampPositions, readLamps } from './lamps.ts';
import { MoonShadow } from './moon-shadow.ts';
import type { ShadowMaps } from './shadow-maps.ts';
import { MAX_LAMPS, type LightingUniforms } from './uniforms.ts';

/** The most cube faces of lamps, and patches of the moon's map, that are redrawn in one frame. */
const MAX_FACES = 18;
const MAX_MOON_PATCHES = 4;
export const MAX_REDRAWS = MAX_FACES + MAX_MOON_PATCHES;
/** The moon's fraction of the draw calls that shadows may take. */
const MOON_BUDGET_FRACTION = 1 / 3;
/** The fraction of a lamp's light that its room reflects. */
const BOUNCE = { indoors: 0.36, outdoors: 0.16 };

interface LightingFrame {
  readonly blend: number;
  readonly eye: Vec;
  readonly visible: ReadonlySet<Room>;
  readonly casters: Iterable<ShadowCaster>;
  /** The draw calls that shadows may take. Infinity draws every shadow that is due, however long that takes. */
  readonly calls: number;
}

/** Statistics of the last frame. */
export interface LightingCounts {
  readonly lamps: number;
  readonly merged: number;
  readonly omitted: number;
  readonly redraws: number;
}

/** Keeps the shaders' lamps, moon and shadows in step with the game. */
export class Lighting {
  counts: LightingCounts = { lamps: 0, merged: 0, omitted: 0, redraws: 0 };
  private readonly slots: LampSlots;
  private readonly grid: LampGrid;
  private readonly shadows: LampShadows;
  private readonly moon: MoonShadow;
  private readonly casters = new CasterTracker();
  private readonly outdoors: boolean;
  private readonly interpolator = new Interpolator();

  constructor(
    maps: ShadowMaps,
    private readonly game: ReadonlyGame,
    private readonly uniforms: LightingUniforms,
    { bounds, chunks, moonOccluder }: LevelGeometry,
    ambient: AmbientVolume,
  ) {
    const { terrain } = game.space;
    this.outdoors = terrain.rooms.all.some(({ sky }) => sky);
    this.slots = new LampSlots(terrain.rooms);
    this.grid = new LampGrid(bounds);
    this.shadows = new LampShadows(maps.lamps, terrain.rooms, chunks);
    this.moon = new MoonShadow(maps, bounds, [moonOccluder, ...chunks.map(({ shadow }) => shadow)]);

    const { corner, size } = this.grid.cells;
    uniforms.lampGrid.value = this.grid.texture;
    uniforms.lampGridFrame.value.set(corner.x, corner.y, corner.z, 1 / size);
    uniforms.lampShadows.value = maps.lamps.texture;
    uniforms.lampShadowSize.value = this.shadows.faceSize;
    uniforms.moonShadow.value = maps.moon.texture;
    uniforms.moonMatrix.value = this.moon.matrix;
    uniforms.air.value = ambient.texture;
    uniforms.airCorner.value.copy(ambient.cells.corner);
    uniforms.airSize.value.copy(ambient.cells.counts).multiplyScalar(ambient.cells.size);
  }

  afterTick(): void {
    this.interpolator.afterTick(lampPositions(this.game.space));
  }

  /** Marks all shadow maps as out of date, as they are after a lost WebGL context. */
  invalidateShadows(): void {
    this.slots.invalidate();
    this.moon.invalidate();
  }

  /** Sets the moon's uniform. Call this before `update`, and before anything else that reads that uniform. */
  placeMoon(): void {
    const { direction, brightness } = this.game.moon;
    const shines = this.outdoors && brightness > 0 && direction.y > 0;
    this.uniforms.moon.value.set(direction.x, direction.y, direction.z, shines ? brightness : 0);
  }

  update({ blend, eye, visible, casters, calls }: LightingFrame): void {
    const unlimited = calls === Infinity;
    const placed = readLamps(this.game.space).map((lamp) => this.interpolator.blend(lamp, blend));
    const { lamps, merged, omitted } = chooseLamps(placed, eye, MAX_LAMPS);
    for (const index of this.slots.assign(lamps)) this.grid.clear(index);
    this.casters.update(casters);
    this.slots.markStale(this.casters.changed);

    const forMoon = new DrawCallBudget(calls * MOON_BUDGET_FRACTION);
    let redraws = this.updateMoon(eye, visible, unlimited ? Infinity : MAX_MOON_PATCHES, forMoon);
    const forLamps = new DrawCallBudget(calls - forMoon.spent);
    for (const slot of this.slots.selectRedraws(eye, visible, unlimited ? Infinity : MAX_FACES)) {
      const faces = this.shadows.redraw(slot, this.casters.all, forLamps);
      if (faces === 0) continue;
      redraws += faces;
      slot.stale = slot.waited = 0;
      slot.ready = true;
      if (slot.moved)
        this.grid.place(slot.index, slot.lamp, slot.rooms, (box) =>
          slot.faceVisibility.some((visibility) => visibility.maySee(box)),
        );
      slot.moved = false;
    }
    for (const slot of this.slots.all) if (slot.ready) this.writeUniforms(slot);
    this.counts = { lamps: lamps.length, merged, omitted, redraws };
  }

  dispose(): void {
    this.grid.texture.dispose();
  }

  private updateMoon(eye: Vec, visible: ReadonlySet<Room>, limit: number, budget: DrawCallBudget): number {
    const { moon, casters, uniforms } = this;
    if (uniforms.moon.value.w === 0) {
      moon.invalidate();
      return 0;
    }
    moon.markStale(casters.changed);
    const redraws = moon.follow(this.game.moon.direction, eye, casters.all)
      ? 1
      : moon.redrawPatches(visible, casters.all, limit, budget);
    uniforms.moonTexel.value = moon.texel;
    return redraws;
  }

  private writeUniforms(slot: LampSlot): void {
    const { uniforms } = this;
    const { at, radius, power, colour, room, entity } = slot.lamp;
    const now = power * (1 + uniforms.flicker.value * slot.lamp.flicker * flicker(entity, uniforms.time.value));
    // Each axis packs two distances from the lamp into one float. The integer part is the distance to the room's lower
    // side in sixteenths of a metre, and the fraction is the distance to its upper side divided by 32.
    const extent = AXES.map((axis) =>
      room
        ? Math.round(clamp(at[axis] - room.bounds.min[axis], 0, 31) * 16) +
          clamp(room.bounds.max[axis] - at[axis], 0, 31) / 32
        : 0,
    );
    uniforms.lampPlaces.value.set([at.x, at.y, at.z, radius], slot.index * 4);
    uniforms.lampColours.value.set([colour.r * now, colour.g * now, colour.b * now, power], slot.index * 4);
    uniforms.lampRooms.value.set([...extent, room?.sky ? BOUNCE.outdoors : BOUNCE.indoors], slot.index * 4);
  }
}
