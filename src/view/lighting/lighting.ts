import type { PerspectiveCamera } from 'three';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { beamOf } from '../../game/light/beam.ts';
import { distance, normalise, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { Interpolator } from '../animation/interpolator.ts';
import type { LevelGeometry } from '../level/level-geometry.ts';
import type { AmbientVolume } from './ambient-volume.ts';
import { isSpotlight } from './atlas-layout.ts';
import { BounceMaps } from './bounce-maps.ts';
import { CasterTracker, type ShadowCaster } from './casters.ts';
import { DrawCallBudget } from './draw-call-budget.ts';
import { FireLamps } from './fire-lamps.ts';
import { flicker } from './flicker.ts';
import { LampGrid } from './lamp-grid.ts';
import { LampShadows } from './lamp-shadows.ts';
import { LampSlots, type LampSlot } from './lamp-slots.ts';
import { chooseLamps, lampPositions, readLamps, type Lamp } from './lamps.ts';
import { MoonShadow } from './moon-shadow.ts';
import { mayBeSeen } from './reach.ts';
import type { ShadowMaps } from './shadow-maps.ts';
import { MAX_LAMPS, type LightingUniforms } from './uniforms.ts';

/** The most faces of lamps' shadows, and patches of the moon's map, that are redrawn in one frame. */
const MAX_FACES = 18;
const MAX_MOON_PATCHES = 4;
export const MAX_REDRAWS = MAX_FACES + MAX_MOON_PATCHES;
/** The moon's fraction of the draw calls that shadows may take. */
const MOON_BUDGET_FRACTION = 1 / 3;
/** The most spotlights whose shafts are drawn, and the steps through a shaft at the least and the most detail. */
const MAX_SHAFTS = 6;
const SHAFT_STEPS = { least: 6, most: 16 };

interface LightingFrame {
  readonly blend: number;
  /** The time by which lamps fade, since the last frame. With Infinity they change at once. */
  readonly seconds: number;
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
  private readonly bounce: BounceMaps;
  private readonly shadows: LampShadows;
  private readonly moon: MoonShadow;
  private readonly casters = new CasterTracker();
  private readonly fires = new FireLamps();
  private readonly outdoors: boolean;
  private readonly positions = new Interpolator();
  private readonly aims = new Interpolator();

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
    this.bounce = new BounceMaps(terrain.rooms);
    this.grid = new LampGrid(bounds);
    this.shadows = new LampShadows(maps.lamps, terrain.rooms, { chunks, moonOccluder });
    this.moon = new MoonShadow(maps, bounds, [moonOccluder, ...chunks.map(({ shadow }) => shadow)]);

    const { corner, size } = this.grid.cells;
    uniforms.lampGrid.value = this.grid.texture;
    uniforms.lampGridFrame.value.set(corner.x, corner.y, corner.z, 1 / size);
    uniforms.bounceMaps.value = this.bounce.texture;
    uniforms.lampShadows.value = maps.lamps.texture;
    uniforms.lampShadowSize.value = this.shadows.faceSize;
    uniforms.moonShadow.value = maps.moon.texture;
    uniforms.moonMatrix.value = this.moon.matrix;
    uniforms.air.value = ambient.texture;
    uniforms.airCorner.value.copy(ambient.cells.corner);
    uniforms.airSize.value.copy(ambient.cells.counts).multiplyScalar(ambient.cells.size);
  }

  afterTick(): void {
    const { space } = this.game;
    const positions = lampPositions(space);
    this.positions.afterTick(positions);
    this.aims.afterTick(positions.map(({ entity }) => ({ entity, at: beamOf(space, entity).aim })));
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

  /** @param detail The fraction of full quality, from 0 to 1. */
  placeShafts({ projectionMatrix: { elements } }: PerspectiveCamera, detail: number): void {
    const steps = Math.round(SHAFT_STEPS.least + (SHAFT_STEPS.most - SHAFT_STEPS.least) * detail);
    this.uniforms.shafts.value.set(1 / elements[0], 1 / elements[5], this.uniforms.time.value, steps);
  }

  update({ blend, seconds, eye, visible, casters, calls }: LightingFrame): void {
    const unlimited = calls === Infinity;
    const placed = readLamps(this.game.space).map((lamp) => this.interpolate(lamp, blend));
    const isFire = ({ merges, spread }: Lamp): boolean => Boolean(merges) && spread === 1;
    const candidates = [
      ...placed.filter((lamp) => !isFire(lamp)),
      ...this.fires.update(placed.filter(isFire), seconds),
    ];
    const { lamps, omitted, ...choice } = chooseLamps(candidates, eye, MAX_LAMPS);
    const merged = choice.merged + Math.max(0, placed.length - candidates.length);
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
      slot.drawn = slot.lamp;
      // Spotlights are not in the grid, where one that turned or moved would have to list its whole radius anew.
      if (isSpotlight(slot.lamp)) this.grid.clear(slot.index);
      else if (slot.moved)
        this.grid.place(slot.index, slot.lamp, slot.rooms, (box) =>
          slot.faceVisibility.some((visibility) => visibility.maySee(box)),
        );
      slot.moved = false;
    }
    for (const slot of this.slots.all) this.writeUniforms(slot);
    this.writeSpotlights(eye, visible);
    this.counts = { lamps: lamps.length, merged, omitted, redraws };
  }

  dispose(): void {
    this.grid.texture.dispose();
    this.bounce.texture.dispose();
  }

  private interpolate(lamp: Lamp, blend: number): Lamp {
    const placed = this.positions.blend(lamp, blend);
    if (lamp.spread === 1) return placed;
    return { ...placed, aim: normalise(this.aims.blend({ entity: lamp.entity, at: lamp.aim }, blend).at) };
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

  private writeUniforms({ index, lamp, drawn }: LampSlot): void {
    if (!drawn) return;
    const { uniforms } = this;
    const { power, colour, entity } = lamp;
    // A spotlight's shadow fits only the beam that it was drawn for, so the beam waits for it.
    const placed = isSpotlight(lamp) || isSpotlight(drawn) ? drawn : lamp;
    const { at, radius, aim, spread } = placed;
    const now = power * (1 + uniforms.flicker.value * lamp.flicker * flicker(entity, uniforms.time.value));
    uniforms.lampPlaces.value.set([at.x, at.y, at.z, radius], index * 4);
    uniforms.lampColours.value.set([colour.r * now, colour.g * now, colour.b * now, power], index * 4);
    uniforms.lampBeams.value.set([aim.x, aim.y, aim.z, spread], index * 4);
    this.bounce.place(index, placed);
  }

  private writeSpotlights(eye: Vec, visible: ReadonlySet<Room>): void {
    const masks = this.uniforms.spotlights.value.fill(0);
    const remoteness = ({ lamp }: LampSlot): number => distance(lamp.at, eye) / lamp.radius;
    this.slots.all
      .filter(({ drawn, rooms }) => drawn && isSpotlight(drawn) && mayBeSeen(drawn, rooms, visible))
      .toSorted((a, b) => remoteness(a) - remoteness(b))
      .forEach(({ index }, rank) => {
        masks[index >> 5] |= 1 << (index & 31);
        if (rank < MAX_SHAFTS) masks[2 + (index >> 5)] |= 1 << (index & 31);
      });
  }
}
