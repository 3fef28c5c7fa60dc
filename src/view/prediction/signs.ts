import { Color, SRGBColorSpace } from 'three';
import type { Entity } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import {
  TICKS_AHEAD,
  type PredictedEvent,
  type PredictedEventKind,
  type Prediction,
} from '../../game/prediction/prediction.ts';
import { sizeOf, type Box } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { vec, type Vec } from '../../space/math/vector.ts';
import { Batch } from '../renderer/batch.ts';
import { seededRandom } from '../util/random.ts';
import { INKS, glowing, type GlassUniforms, type Ink } from './glow.ts';
import { ORDER } from './order.ts';
import { GLYPHS, SIGN_FRAGMENT, SIGN_VERTEX, type Glyph } from './sign-shader.ts';

const MAX_SIGNS = 400;
/** Metres. What is lower lies on the floor, and what is smaller burns with one flame. */
const FLAT = 0.15;
const SMALL = 0.5;

interface Sign {
  readonly glyph: Glyph;
  readonly ink: Ink;
  /** Metres from the middle to the edge; for an emblem, radians. */
  readonly size: number;
  /** Emblems that may meet on one body each have their own side of it, in their own radii. */
  readonly shift?: readonly [number, number];
}

/** Every portent has a shape of its own, so that none is told by colour alone. */
const SIGNS: Readonly<Record<PredictedEventKind, Sign>> = {
  burns: { glyph: 'flame', ink: INKS.gold, size: 0.3 },
  appears: { glyph: 'pool', ink: INKS.ghost, size: 0.15 },
  shines: { glyph: 'sun', ink: INKS.gold, size: 0.05 },
  darkens: { glyph: 'snuffed', ink: INKS.ash, size: 0.065, shift: [0, 1.3] },
  vanishes: { glyph: 'burst', ink: INKS.ash, size: 0.05 },
  alters: { glyph: 'lozenge', ink: INKS.ash, size: 0.04, shift: [-1.2, 0] },
  hurt: { glyph: 'gash', ink: INKS.blood, size: 0.045, shift: [1.2, 0] },
  felled: { glyph: 'skull', ink: INKS.ash, size: 0.055, shift: [0, 1.1] },
  lands: { glyph: 'target', ink: INKS.gold, size: 0.04 },
  stirs: { glyph: 'query', ink: INKS.gold, size: 0.055, shift: [0, 1] },
  glimpses: { glyph: 'squint', ink: INKS.gold, size: 0.06, shift: [0, 0.8] },
  notices: { glyph: 'eye', ink: INKS.blood, size: 0.075, shift: [0, 0.8] },
};

/** A portent is not shown for one who also has any of these. */
const OUTDONE_BY: Readonly<Partial<Record<PredictedEventKind, readonly PredictedEventKind[]>>> = {
  glimpses: ['notices'],
  stirs: ['notices', 'glimpses', 'felled'],
  hurt: ['felled', 'vanishes'],
  alters: ['burns', 'felled', 'appears', 'vanishes'],
  vanishes: ['burns', 'appears', 'darkens'],
};

/** These hang over the person as he is now, since that is whom the player has to mind. */
const OF_THE_MIND: ReadonlySet<PredictedEventKind> = new Set(['stirs', 'glimpses', 'notices']);

/** A level's own colour, at full brightness. */
function inkOf({ colour }: PredictedEvent): Ink | undefined {
  if (typeof colour !== 'string') return colour;
  const { r, g, b } = new Color(colour).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  const most = Math.max(r, g, b);
  return most > 0 ? [r / most, g / most, b / most] : undefined;
}

const over = ({ min, max }: Box, y: number): Vec => vec((min.x + max.x) / 2, y, (min.z + max.z) / 2);

/** The flames, spills and emblems of a vision. */
export class Signs extends Batch {
  constructor(uniforms: GlassUniforms) {
    const material = glowing(uniforms, {
      name: 'glass signs',
      vertexShader: SIGN_VERTEX,
      fragmentShader: SIGN_FRAGMENT,
    });
    super(['placeAndSize', 'inkAndTime', 'glyphSeedShift'], MAX_SIGNS, material, ORDER.signs);
  }

  read(game: ReadonlyGame, { omens }: Prediction): void {
    const befalls = new Set(omens.map(({ portent, entity }) => `${portent} ${entity}`));
    const outdone = (portent: PredictedEventKind, entity: Entity): boolean =>
      OUTDONE_BY[portent]?.some((other) => befalls.has(`${other} ${entity}`)) ?? false;
    const rank = ({ portent }: PredictedEvent): number => GLYPHS.indexOf(SIGNS[portent].glyph);
    const shown = omens.filter(({ portent, entity }) => entity !== game.player && !outdone(portent, entity));
    // Emblems are drawn last, and are the last to be left out.
    const rows = shown.toSorted((a, b) => rank(a) - rank(b)).flatMap((omen) => this.rowsOf(game, omen));
    this.fill(rows.slice(-MAX_SIGNS));
  }

  private rowsOf(game: ReadonlyGame, omen: PredictedEvent): number[][] {
    const { portent, entity, bounds, after } = omen;
    const { glyph, ink, size, shift = [0, 0] } = SIGNS[portent];
    const extent = sizeOf(bounds);
    const width = Math.max(extent.x, extent.z);
    const random = seededRandom(entity);
    const row = ({ x, y, z }: Vec, across = size): number[] =>
      [[x, y, z, across], inkOf(omen) ?? ink, [after / TICKS_AHEAD, GLYPHS.indexOf(glyph), random()], shift].flat();

    if (OF_THE_MIND.has(portent)) {
      const present = game.space.bodies.of(entity)?.bounds ?? bounds;
      return [row(over(present, present.max.y))];
    }
    if (portent === 'appears') return [row(over(bounds, bounds.min.y + 0.04), Math.max(size, width * 0.55))];
    // A spill that dries, or takes on a sheen, is not worth an emblem for each of its puddles.
    if ((portent === 'vanishes' || portent === 'alters') && extent.y < FLAT) return [];
    if (portent !== 'burns') return [row(omen.at)];
    if (width < SMALL && extent.y < 2 * SMALL) return [row(omen.at, size * 0.7)];
    const count = Math.round(clamp(width + extent.y, 1, 4));
    const height = clamp(size + extent.y * 0.1, size, 2 * size);
    return Array.from({ length: count }, (_, index) =>
      row(over(bounds, bounds.min.y + (extent.y * (index + 0.5)) / count), height),
    );
  }
}
