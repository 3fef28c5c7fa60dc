import { Data3DTexture, DataUtils, HalfFloatType, LinearFilter, RGFormat } from 'three';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { GasColour } from '../../../game/fluids/properties.ts';
import { GAS_CELL } from '../../../space/fields/gas-grid.ts';
import { VOXEL_AND_NEIGHBOURS, voxelKey } from '../../../space/fields/gas-optics.ts';
import { GAS_TICKS } from '../../../space/fields/gas-solver.ts';
import { boundsOf } from '../../../space/math/box.ts';
import { distance, isSameVec, vec, type Vec } from '../../../space/math/vector.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import { smoothTexture } from '../../lighting/volume-texture.ts';
import { FROXEL_RANGE } from '../weather/weather-shader.ts';

/** A flash outruns the steps of the gases, so a field that holds one is read once in this many ticks. */
const FLASH_TICKS = 4;
/** Gas is read again when the camera has moved this many metres, and so is read this much beyond the froxels. */
const MAX_EYE_DRIFT = 6;
/** The textures grow and shrink by this many voxels, so that they are seldom allocated anew. */
const SIZE_STEP = 4;
const CLEAR: readonly number[] = [0, 0, 0, 0, 0, 0, 0, 0];

interface Voxel extends Vec {
  /** The extinction at its eight samples, at the start and at the end of the present blend. */
  before: readonly number[];
  after: readonly number[];
  /** Red, green, blue and glow, each weighted by extinction, and then the sum of the weights. */
  readonly colour: number[];
}

/** Keeps the gases near the camera in two 3D textures: their extinction at two times, which shaders blend, and their colour. */
export class GasVolume {
  private voxels = new Map<number, Voxel>();
  private readonly rooms = new Set<Room | undefined>();
  private textures:
    { readonly size: Vec; readonly extinction: Data3DTexture; readonly colours: Data3DTexture } | undefined;
  private version = -1;
  private eye = vec(0, 0, 0);
  /** The tick of the last frame, and the start and the length of the present blend, in ticks. */
  private tick = NaN;
  private start = 0;
  private period = GAS_TICKS;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly uniforms: LightingUniforms,
  ) {
    // The uniforms outlive the last level's gases.
    this.upload();
  }

  /** Whether there is gas in any of some rooms. */
  isIn(rooms: readonly Room[]): boolean {
    return this.rooms.size > 0 && rooms.some((room) => this.rooms.has(room));
  }

  /** @param isPaused Whether the game stands still. The picture then shows the present state, and does not lag a step. */
  update(eye: Vec, blend: number, isPaused: boolean): void {
    const { tick, space } = this.game;
    const { layer, optics } = space.fields.gases;
    const { gasCorner } = this.uniforms;
    const snaps =
      isPaused || !(tick >= this.tick && tick <= this.tick + GAS_TICKS) || distance(eye, this.eye) > 2 * MAX_EYE_DRIFT;
    this.tick = tick;
    if (layer.size === 0 && this.voxels.size === 0) {
      this.eye = vec(eye.x, eye.y, eye.z);
      return;
    }
    if (snaps) this.start = -Infinity;
    if (tick >= this.start + this.period) {
      const version = optics.refresh();
      if (version !== this.version || layer.size === 0 || distance(eye, this.eye) > MAX_EYE_DRIFT) {
        this.version = version;
        this.eye = vec(eye.x, eye.y, eye.z);
        this.read(gasCorner.value.w);
        this.upload();
        if (!snaps) this.start = tick;
      }
    }
    gasCorner.value.w = Math.min(1, (tick + blend - this.start) / this.period);
  }

  dispose(): void {
    this.textures?.extinction.dispose();
    this.textures?.colours.dispose();
    this.textures = undefined;
  }

  /** Takes the field's state as the end of a new blend, which starts from the old one at the fraction `shown`. */
  private read(shown: number): void {
    const { world, space } = this.game;
    const { gases } = space.fields;
    const old = this.voxels;
    this.voxels = new Map();
    const voxelAt = (x: number, y: number, z: number): Voxel => {
      const key = voxelKey(x, y, z);
      let voxel = this.voxels.get(key);
      if (!voxel) {
        const after = gases.optics.samplesOf(x, y, z) ?? CLEAR;
        this.voxels.set(key, (voxel = { x, y, z, before: CLEAR, after, colour: [0, 0, 0, 0, 0] }));
      }
      return voxel;
    };
    if (old.size === 0 || gases.layer.size > 0) this.rooms.clear();
    this.period = GAS_TICKS;
    for (const { owner, cells } of gases.layer.groups) {
      const { red, green, blue, glow } = world.read(owner, GasColour);
      const parts = [red, green, blue, glow, 1];
      if (glow > 0.5) this.period = FLASH_TICKS;
      for (const cell of cells) {
        const extinction = gases.optics.extinctionOf(cell);
        if (extinction === 0 || GAS_CELL * distance(cell, this.eye) > FROXEL_RANGE + MAX_EYE_DRIFT) continue;
        this.rooms.add(gases.roomOf(cell));
        for (const step of VOXEL_AND_NEIGHBOURS) {
          const { colour } = voxelAt(cell.x + step[0], cell.y + step[1], cell.z + step[2]);
          const weight = extinction * (step === VOXEL_AND_NEIGHBOURS[0] ? 1 : 0.05);
          for (let part = 0; part < parts.length; part++) colour[part] += weight * parts[part];
        }
      }
    }
    for (const { x, y, z, before, after, colour } of old.values()) {
      const now = shown === 1 ? after : before.map((value, sample) => value + (after[sample] - value) * shown);
      if (!now.some((value) => value > 0.001)) continue;
      const voxel = voxelAt(x, y, z);
      voxel.before = now;
      if (voxel.colour[4] === 0) voxel.colour.splice(0, colour.length, ...colour);
    }
    if (this.voxels.size === 0) this.rooms.clear();
  }

  private upload(): void {
    const { gasExtinction, gasColours, gasCorner, gasSize } = this.uniforms;
    const voxels = [...this.voxels.values()];
    if (voxels.length === 0) {
      this.dispose();
      gasExtinction.value = gasColours.value = null;
      gasSize.value.set(0, 0, 0, 0);
      return;
    }
    const { min, max } = boundsOf(voxels);
    // One empty voxel is left on every side.
    const corner = vec(min.x - 1, min.y - 1, min.z - 1);
    const fit = (span: number): number => SIZE_STEP * Math.ceil((span + 3) / SIZE_STEP);
    const size = vec(fit(max.x - min.x), fit(max.y - min.y), fit(max.z - min.z));
    if (this.textures && !isSameVec(this.textures.size, size)) this.dispose();
    const { extinction, colours } = (this.textures ??= createTextures(size));
    const halves = (extinction.image.data as Uint16Array).fill(0);
    const bytes = colours.image.data as Uint8Array;
    // Filtering mixes the empty voxels into a cloud's edge, so they take the colour of some gas, and not black.
    for (let part = 0; part < 4; part++)
      bytes[part] = part < 3 ? (255 * voxels[0].colour[part]) / voxels[0].colour[4] : 0;
    const texels = new Uint32Array(bytes.buffer);
    texels.fill(texels[0]);
    for (const { before, after, colour, ...at } of voxels) {
      const [x, y, z] = [at.x - corner.x, at.y - corner.y, at.z - corner.z];
      for (let part = 0; part < 4; part++)
        bytes[4 * (x + size.x * (y + size.y * z)) + part] = (255 * colour[part]) / colour[4];
      for (let sample = 0; sample < 8; sample++) {
        const row = 2 * y + ((sample >> 1) & 1) + 2 * size.y * (2 * z + (sample >> 2));
        const texel = 2 * x + (sample & 1) + 2 * size.x * row;
        halves[2 * texel] = DataUtils.toHalfFloat(before[sample]);
        halves[2 * texel + 1] = DataUtils.toHalfFloat(after[sample]);
      }
    }
    extinction.needsUpdate = colours.needsUpdate = true;
    gasExtinction.value = extinction;
    gasColours.value = colours;
    gasCorner.value.set(corner.x * GAS_CELL, corner.y * GAS_CELL, corner.z * GAS_CELL, 0);
    gasSize.value.set(size.x * GAS_CELL, size.y * GAS_CELL, size.z * GAS_CELL, 0);
  }
}

function createTextures(size: Vec): { size: Vec; extinction: Data3DTexture; colours: Data3DTexture } {
  const count = size.x * size.y * size.z;
  const extinction = new Data3DTexture(new Uint16Array(16 * count), 2 * size.x, 2 * size.y, 2 * size.z);
  extinction.format = RGFormat;
  extinction.type = HalfFloatType;
  extinction.minFilter = extinction.magFilter = LinearFilter;
  return { size, extinction, colours: smoothTexture(new Uint8ClampedArray(4 * count), size) };
}
