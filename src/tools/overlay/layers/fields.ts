import { Id, typeOf, type FieldCell } from '../../../ecs/index.ts';
import type { Game } from '../../../game/core/game.ts';
import { matterOf } from '../../../game/fluids/matter.ts';
import { nameOf } from '../../../rules/names.ts';
import { halfSidesOf } from '../../../space/fields/cell-face.ts';
import type { CellShape, Region, SpatialField } from '../../../space/fields/field.ts';
import { gasDensityOf } from '../../../space/fields/gas-field.ts';
import { MICROMETRES, type LiquidField } from '../../../space/fields/liquid-field.ts';
import type { SurfaceTile } from '../../../space/fields/surface-grid.ts';
import { boxAround, centreOf, type Box } from '../../../space/math/box.ts';
import {
  UP,
  addScaled,
  atHeight,
  cross,
  distance,
  length,
  normalise,
  vec,
  type Vec,
} from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { TOOL_COLOURS, colourOfName, colourOfStimulus } from '../../drawing/palette.ts';
import type { Pen } from '../../drawing/pen.ts';
import { MAX_DRAW_DISTANCE } from '../../drawing/projector.ts';
import { joinWithDots } from '../../format.ts';
import { regionFacts } from '../region-facts.ts';
import { regionOutline } from '../region-shapes.ts';
import type { OverlayFrame, OverlayLayer } from './layer.ts';

/** The depths in metres at which a liquid's fill gets a shade stronger: over a film, the ankles, the knees and the chest. */
const DEPTH_BANDS = [0.01, 0.1, 0.5, 1.2];
const FILLS = [0.2, 0.36, 0.5, 0.64, 0.78];
/** Cells in a row are filled as one strip of up to this many metres, since each strip casts a ray to test for walls. */
const MAX_STRIP = 1;
/** A current below this many m/s gets no arrow. */
const MIN_SPEED = 0.03;
/** One arrow is drawn for each square of this many cells a side. */
const ARROW_SPACING = 2;
/** From a tile that is catching or dying to one at full heat. */
const HEAT_COLOURS = ['#8c3cc8', '#e0405a', '#ff8a3d', '#ffe066'];
const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
] as const;

const topOf = ({ min, max }: Box): Vec[] => [
  atHeight(min, max.y),
  vec(max.x, max.y, min.z),
  max,
  vec(min.x, max.y, max.z),
];
const bandOf = ({ amount }: FieldCell): number => DEPTH_BANDS.filter((depth) => amount >= depth * MICROMETRES).length;

function labelRegion(pen: Pen, { game, inspected }: OverlayFrame, region: Region): void {
  const { owner } = region.group;
  const facts = regionFacts(game, region).map(([, value]) => value);
  const places = [0.5, 0.25, 0.75, 0, 0.99].map((share) => {
    const { box } = region.shapes[Math.floor(share * region.shapes.length)];
    return atHeight(centreOf(box), box.max.y);
  });
  const labelText = { title: nameOf(game.world, owner), detail: joinWithDots(...facts.slice(0, 2)) };
  const priority = owner === inspected ? LABEL_PRIORITY.inspected : LABEL_PRIORITY.feature;
  pen.label(places, labelText, { colour: colourOfStimulus(game.world, owner) }, priority);
}

function drawDepth(pen: Pen, shapes: readonly CellShape[], colour: string, region: Region): void {
  const bands = FILLS.map((): Box[] => []);
  for (const { cell, box } of shapes) {
    const strips = bands[bandOf(cell)];
    const last = strips.at(-1);
    const isNext = last?.min.x === box.min.x && last.max.z === box.min.z && Math.abs(last.max.y - box.max.y) < 0.01;
    if (isNext && box.max.z - last.min.z <= MAX_STRIP) strips[strips.length - 1] = { min: last.min, max: box.max };
    else strips.push(box);
  }
  bands.forEach((strips, band) => pen.fillPolygons(strips.map(topOf), { colour, behind: 0.15 }, FILLS[band]));
  pen.lines(regionOutline(region), { colour, behind: 0.15 });
}

function drawFlow(pen: Pen, liquids: LiquidField, shapes: readonly CellShape[]): void {
  const arrows = shapes.flatMap(({ cell, box }) => {
    const current = liquids.currentOf(cell);
    if (cell.x % ARROW_SPACING !== 0 || cell.z % ARROW_SPACING !== 0 || length(current) < MIN_SPEED) return [];
    const [middle, forward] = [atHeight(centreOf(box), box.max.y), normalise(current)];
    const half = Math.min(0.22, 0.05 + 0.15 * Math.sqrt(length(current)));
    const tip = addScaled(middle, forward, half);
    const [left, right] = [-0.4, 0.4].map((side) =>
      addScaled(addScaled(tip, forward, -0.7 * half), cross(forward, UP), side * half),
    );
    return [
      [addScaled(middle, forward, -half), tip],
      [left, tip, right],
    ];
  });
  pen.lines(arrows, { colour: colourOfName('flow'), behind: 0, width: 1 });
}

/** Each voxel is a disc, whose area is in proportion to its density. */
function drawDensity(pen: Pen, shapes: readonly CellShape[], colour: string): void {
  const discs = shapes.map(({ cell, box }) => ({
    at: centreOf(box),
    radius: 0.3 * Math.sqrt(Math.min(1, gasDensityOf(cell))),
  }));
  pen.fillDiscs(discs, { colour, behind: 0.12 }, 0.5);
}

/** Each burning tile is a patch whose size and colour follow its heat. A dark square sets it off from the flames. */
function drawHeat(pen: Pen, { space: { fields }, tick }: Game, shapes: readonly CellShape[]): void {
  const flames = shapes.flatMap(({ cell }) => fields.surfaces.flameOf(cell, tick) ?? []);
  const squareOn = ({ point, normal }: SurfaceTile, share: number): Vec[] => {
    const [across, along] = halfSidesOf(normal, fields.surfaces.cellSize * share);
    return SQUARE.map(([a, b]) => addScaled(addScaled(point, across, a), along, b));
  };
  pen.fillPolygons(
    flames.map(({ tile }) => squareOn(tile, 0.8)),
    { colour: TOOL_COLOURS.shade, behind: 0 },
    0.7,
  );
  const bands = HEAT_COLOURS.map((): Vec[][] => []);
  for (const { tile, heat } of flames)
    bands[Math.min(bands.length - 1, Math.floor(heat * bands.length))].push(squareOn(tile, 0.25 + 0.35 * heat));
  bands.forEach((patches, band) => pen.fillPolygons(patches, { colour: HEAT_COLOURS[band], behind: 0.15 }, 0.9));
}

/** A fire or a spill is many regions. Of those that look alike in one room, only the largest gets a label. */
function labelRegions(pen: Pen, frame: OverlayFrame, regions: readonly Region[]): void {
  const { game, inspected } = frame;
  const largest = new Map<string, Region>();
  for (const region of regions.toSorted((a, b) => a.group.size - b.group.size)) {
    const { owner } = region.group;
    const isSingledOut = owner === inspected || game.world.has(owner, Id);
    const alike = [typeOf(game.world, owner), matterOf(game, region.field, owner), game.space.roomOf(owner)?.id];
    largest.set(isSingledOut ? String(owner) : alike.join(), region);
  }
  for (const region of largest.values()) labelRegion(pen, frame, region);
}

/** One quantity of a field, and how it is drawn. */
interface Measure {
  readonly name: string;
  readonly field: SpatialField;
  readonly isLabelled: boolean;
  /** Which cells the legend counts. By default it counts all. */
  readonly counts?: (cell: FieldCell) => boolean;
  readonly draw: (pen: Pen, shapes: readonly CellShape[], colour: string, region: Region) => void;
}

function drawMeasure(pen: Pen, frame: OverlayFrame, { field, isLabelled, draw }: Measure): void {
  const { world, space } = frame.game;
  const { eye } = pen.projection;
  const near = boxAround(eye, vec(MAX_DRAW_DISTANCE, MAX_DRAW_DISTANCE, MAX_DRAW_DISTANCE));
  const regions = space.fields.regionsWithin(near).filter((region) => region.field === field);
  for (const region of regions) {
    const shapes = region.shapes.filter(({ point }) => distance(point, eye) < MAX_DRAW_DISTANCE);
    draw(pen, shapes, colourOfStimulus(world, region.group.owner), region);
  }
  if (isLabelled) labelRegions(pen, frame, regions);
}

/** Builds a layer for each measure of the fields that hold anything. */
export function fieldLayers(frame: OverlayFrame): OverlayLayer[] {
  const { liquids, gases, surfaces } = frame.game.space.fields;
  const measures: Measure[] = [
    { name: 'density', field: gases, isLabelled: true, draw: drawDensity },
    { name: 'heat', field: surfaces, isLabelled: true, draw: (pen, shapes) => drawHeat(pen, frame.game, shapes) },
    {
      name: 'flow',
      field: liquids,
      isLabelled: false,
      counts: (cell) => length(liquids.currentOf(cell)) >= MIN_SPEED,
      draw: (pen, shapes) => drawFlow(pen, liquids, shapes),
    },
    { name: 'depth', field: liquids, isLabelled: true, draw: drawDepth },
  ];
  return measures
    .filter(({ field }) => field.layer.size > 0)
    .map((measure) => {
      const { name, field, counts } = measure;
      return {
        name,
        group: 'fields',
        colour: colourOfName(name),
        onByDefault: true,
        count: () =>
          counts ? field.layer.groups.flatMap(({ cells }) => cells.filter(counts)).length : field.layer.size,
        draw: (pen) => drawMeasure(pen, frame, measure),
      };
    });
}
