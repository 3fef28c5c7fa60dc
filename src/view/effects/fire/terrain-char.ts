import type { IUniform, Texture } from 'three';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { COOLING_SECONDS } from '../../../space/fields/scars.ts';
import type { SurfaceTile } from '../../../space/fields/surface-grid.ts';
import { TICK } from '../../../space/math/time.ts';
import { stampOf, type Stamp } from './char-stamp.ts';
import { CharVolume } from './char-volume.ts';

/** The char is brought up to date once in this many ticks. */
const REFRESH_TICKS = 10;
/** The share of its fuel by which a tile is black all over. */
const BLACKENED = 0.16;
/** The glow of a tile as its flame goes out. */
const LAST_GLOW = 0.6;
/** A tile's values are rounded to this many steps, so that most tiles are unchanged at most times. */
const STEPS = 24;
/** What one step adds to a sum, for each unit of a stamp's weight. */
const STEP_SUM = 10;
export const FULL_SUM = STEPS * STEP_SUM;

/** How black a tile is, how much it glows, and how deep it has burnt, each from 0 to 1. */
type Burn = readonly [black: number, glow: number, depth: number];

interface Drawn {
  readonly stamp: Stamp;
  readonly steps: number[];
}

function burnOf(char: number, glow: number): Burn {
  const black = Math.min(1, char / BLACKENED);
  return [black, black * glow, black * char];
}

/** Keeps the surface shader's picture of charred terrain in step with the World. It depends on the state alone. */
export class TerrainChar {
  private volume: CharVolume;
  private readonly drawn = new Map<SurfaceTile, Drawn>();
  private seen = { tick: -Infinity, version: -1, isChanging: false };

  /** @param flammable The texture layers of the materials that burn. */
  constructor(
    private readonly game: ReadonlyGame,
    private readonly uniform: IUniform<Texture | null>,
    private readonly flammable: readonly number[],
  ) {
    this.volume = new CharVolume(flammable);
  }

  /** @param snaps The game is not playing on, so any change must show at once. */
  update(snaps: boolean): void {
    const { tick, space } = this.game;
    const { layer, charLayer } = space.fields.surfaces;
    const { seen } = this;
    const version = layer.version + charLayer.version;
    const ticks = Math.abs(tick - seen.tick);
    // Char that is cold now may have glowed at an earlier tick.
    const isStale = version !== seen.version || (ticks > 0 && (seen.isChanging || tick < seen.tick));
    if (isStale && (snaps || ticks >= REFRESH_TICKS)) {
      const burns = this.readBurns();
      this.seen = { tick, version, isChanging: layer.size > 0 || [...burns.values()].some(([, glow]) => glow > 0) };
      this.draw(burns);
    }
    this.uniform.value = this.volume.texture;
  }

  dispose(): void {
    this.volume.texture.dispose();
  }

  private readBurns(): Map<SurfaceTile, Burn> {
    const { tick, space } = this.game;
    const burns = new Map<SurfaceTile, Burn>();
    for (const { tile, char, wentOut } of space.fields.surfaces.marks()) {
      const warmth = Math.max(0, 1 - ((tick - wentOut) * TICK) / COOLING_SECONDS);
      if (char > 0) burns.set(tile, burnOf(char, LAST_GLOW * warmth));
    }
    for (const { tile, char, heat } of space.fields.surfaces.flames(tick))
      burns.set(tile, burnOf(char, char < 0.5 ? 1 : LAST_GLOW + (1 - LAST_GLOW) * heat));
    return burns;
  }

  private draw(burns: ReadonlyMap<SurfaceTile, Burn>): void {
    if (burns.size === 0 && this.drawn.size > 0) {
      this.dispose();
      this.volume = new CharVolume(this.flammable);
      this.drawn.clear();
    }
    let changes = 0;
    for (const tile of burns.keys())
      if (!this.drawn.has(tile))
        this.drawn.set(tile, { stamp: stampOf(tile, this.game.space.terrain, this.volume), steps: [0, 0, 0] });
    for (const [tile, { stamp, steps }] of this.drawn) {
      const burn = burns.get(tile);
      for (let channel = 0; channel < steps.length; channel++) {
        const change = Math.round((burn?.[channel] ?? 0) * STEPS) - steps[channel];
        if (change === 0) continue;
        steps[channel] += change;
        changes++;
        stamp.texels.forEach((texel, at) => this.volume.add(texel, channel, change * STEP_SUM * stamp.weights[at]));
      }
    }
    if (changes > 0) this.volume.upload();
  }
}
