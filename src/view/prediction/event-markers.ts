import { Color, SRGBColorSpace } from 'three';
import type { Entity } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import {
  TICKS_AHEAD,
  type PredictedCell,
  type PredictedEvent,
  type PredictedEventKind,
  type Prediction,
} from '../../game/prediction/prediction.ts';
import { sizeOf, type Box } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { vec, type Vec } from '../../space/math/vector.ts';
import { QuadBatch } from '../renderer/quad-batch.ts';
import { seededRandom } from '../util/random.ts';
import { GLYPHS, MARKER_FRAGMENT, MARKER_VERTEX, type Glyph } from './marker-shader.ts';
import {
  PREDICTION_COLOURS,
  createPredictionMaterial,
  type PredictionColour,
  type PredictionUniforms,
} from './prediction-material.ts';
import { PREDICTION_ORDER } from './render-order.ts';

const MAX_MARKERS = 400;
/** In metres: a body lower than `FLAT` lies on the floor, and one smaller than `SMALL` burns with a single flame. */
const FLAT = 0.15;
const SMALL = 0.5;
/** The metres between the flames that stand on a burning field. */
const FLAME_SPACING = 1;

interface Marker {
  readonly glyph: Glyph;
  readonly colour: PredictionColour;
  /** The radius in metres or, for an icon, in radians. */
  readonly size: number;
  /** An offset in radii, so that icons on the same body do not overlap. */
  readonly shift?: readonly [number, number];
}

/** Every kind of event has its own shape, so that the player need not tell any apart by colour alone. */
const MARKERS: Readonly<Record<PredictedEventKind, Marker>> = {
  burns: { glyph: 'flame', colour: PREDICTION_COLOURS.gold, size: 0.3 },
  appears: { glyph: 'pool', colour: PREDICTION_COLOURS.ghost, size: 0.15 },
  shines: { glyph: 'sun', colour: PREDICTION_COLOURS.gold, size: 0.05 },
  darkens: { glyph: 'snuffed', colour: PREDICTION_COLOURS.ash, size: 0.065, shift: [0, 1.3] },
  vanishes: { glyph: 'burst', colour: PREDICTION_COLOURS.ash, size: 0.05 },
  alters: { glyph: 'lozenge', colour: PREDICTION_COLOURS.ash, size: 0.04, shift: [-1.2, 0] },
  hurt: { glyph: 'gash', colour: PREDICTION_COLOURS.blood, size: 0.045, shift: [1.2, 0] },
  felled: { glyph: 'skull', colour: PREDICTION_COLOURS.ash, size: 0.055, shift: [0, 1.1] },
  lands: { glyph: 'target', colour: PREDICTION_COLOURS.gold, size: 0.04 },
  stirs: { glyph: 'query', colour: PREDICTION_COLOURS.gold, size: 0.055, shift: [0, 1] },
  glimpses: { glyph: 'squint', colour: PREDICTION_COLOURS.gold, size: 0.06, shift: [0, 0.8] },
  notices: { glyph: 'eye', colour: PREDICTION_COLOURS.blood, size: 0.075, shift: [0, 0.8] },
};

/** An event is not shown for an entity that also has any of these events. */
const SUPERSEDED_BY: Readonly<Partial<Record<PredictedEventKind, readonly PredictedEventKind[]>>> = {
  glimpses: ['notices'],
  stirs: ['notices', 'glimpses', 'felled'],
  hurt: ['felled', 'vanishes'],
  alters: ['burns', 'felled', 'appears', 'vanishes'],
  vanishes: ['burns', 'appears', 'darkens'],
};

/** These markers hang over the guard's present position, because that is the guard whom the player must watch. */
const AWARENESS_EVENTS: ReadonlySet<PredictedEventKind> = new Set(['stirs', 'glimpses', 'notices']);

/** Returns the colour that the level gave the event, scaled to full brightness. */
function eventColour({ colour }: PredictedEvent): PredictionColour | undefined {
  if (typeof colour !== 'string') return colour;
  const { r, g, b } = new Color(colour).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  const most = Math.max(r, g, b);
  return most > 0 ? [r / most, g / most, b / most] : undefined;
}

const centreAtHeight = ({ min, max }: Box, y: number): Vec => vec((min.x + max.x) / 2, y, (min.z + max.z) / 2);

/** A flame for each cube of `FLAME_SPACING` in which a field will catch fire, on the cell that catches first. */
function flameRows(cells: readonly PredictedCell[]): number[][] {
  const { glyph, colour, size } = MARKERS.burns;
  const rows = new Map<string, number[]>();
  for (const { centre, after } of cells
    .filter(({ matter }) => matter === 'fire')
    .toSorted((a, b) => b.after - a.after)) {
    const { x, y, z } = centre;
    const cube = [x, y, z].map((metres) => Math.floor(metres / FLAME_SPACING));
    const seed = seededRandom(cube[0] * 961 + cube[1] * 31 + cube[2])();
    rows.set(cube.join(), [x, y, z, size * 0.6, ...colour, after / TICKS_AHEAD, GLYPHS.indexOf(glyph), seed, 0, 0]);
  }
  return [...rows.values()];
}

/** Draws a marker for each predicted event: a flame, a ring or an icon. */
export class EventMarkers extends QuadBatch {
  constructor(uniforms: PredictionUniforms) {
    const material = createPredictionMaterial(uniforms, {
      name: 'prediction markers',
      vertexShader: MARKER_VERTEX,
      fragmentShader: MARKER_FRAGMENT,
    });
    super(['placeAndSize', 'inkAndTime', 'glyphSeedShift'], MAX_MARKERS, material, PREDICTION_ORDER.markers);
  }

  read(game: ReadonlyGame, { events, cells }: Prediction): void {
    const predicted = new Set(events.map(({ kind, entity }) => `${kind} ${entity}`));
    const isSuperseded = (kind: PredictedEventKind, entity: Entity): boolean =>
      SUPERSEDED_BY[kind]?.some((other) => predicted.has(`${other} ${entity}`)) ?? false;
    const rank = ({ kind }: PredictedEvent): number => GLYPHS.indexOf(MARKERS[kind].glyph);
    const shown = events.filter(({ kind, entity }) => entity !== game.player && !isSuperseded(kind, entity));
    // Icons are drawn last, and are the last to be dropped when there are too many markers.
    const rows = shown.toSorted((a, b) => rank(a) - rank(b)).flatMap((event) => this.rowsOf(game, event));
    this.fill([...flameRows(cells), ...rows].slice(-MAX_MARKERS));
  }

  private rowsOf(game: ReadonlyGame, event: PredictedEvent): number[][] {
    const { kind, entity, bounds, after } = event;
    const { glyph, colour, size, shift = [0, 0] } = MARKERS[kind];
    const extent = sizeOf(bounds);
    const width = Math.max(extent.x, extent.z);
    const random = seededRandom(entity);
    const row = ({ x, y, z }: Vec, across = size): number[] =>
      [
        [x, y, z, across],
        eventColour(event) ?? colour,
        [after / TICKS_AHEAD, GLYPHS.indexOf(glyph), random()],
        shift,
      ].flat();

    if (AWARENESS_EVENTS.has(kind)) {
      const present = game.space.bodies.of(entity)?.bounds ?? bounds;
      return [row(centreAtHeight(present, present.max.y))];
    }
    if (kind === 'appears') return [row(centreAtHeight(bounds, bounds.min.y + 0.04), Math.max(size, width * 0.55))];
    // A footprint that dries or changes its look is not worth an icon.
    if ((kind === 'vanishes' || kind === 'alters') && extent.y < FLAT) return [];
    if (kind !== 'burns') return [row(event.at)];
    if (width < SMALL && extent.y < 2 * SMALL) return [row(event.at, size * 0.7)];
    const count = Math.round(clamp(width + extent.y, 1, 4));
    const height = clamp(size + extent.y * 0.1, size, 2 * size);
    return Array.from({ length: count }, (_, index) =>
      row(centreAtHeight(bounds, bounds.min.y + (extent.y * (index + 0.5)) / count), height),
    );
  }
}
