import { typeOf, type CellColumn, type CellGroup, type FieldCell } from '../../ecs/index.ts';
import { faceOfCell } from '../../space/fields/cell-face.ts';
import type { SpatialField } from '../../space/fields/field.ts';
import { gasDensityOf } from '../../space/fields/gas-field.ts';
import { MICROMETRES } from '../../space/fields/liquid-field.ts';
import { GAS_LAYER, LIQUID_LAYER } from '../../space/fields/properties.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import type { ReadonlyGame } from '../core/readonly-game.ts';
import { matterOf, type Matter } from '../fluids/matter.ts';
import { SAMPLE_TICKS, type PredictedCell } from './prediction.ts';

/** Ticks between two samples of the fields. It divides `TICKS_AHEAD`. */
export const FIELD_SAMPLE_TICKS = 3 * SAMPLE_TICKS;
export const MAX_PREDICTED_CELLS = 3000;
/** Matter that is already in a cell is shown if it rises by this many metres of liquid, or this much density of gas. */
const MIN_RISE = { liquid: 0.05, gas: 0.25 };

/** One type of matter at one place of a column. */
interface Sighting {
  readonly place: number;
  readonly substance: string;
  /** The level above which it is news. */
  threshold: number;
  predicted: PredictedCell | undefined;
}

const levelOf = ({ id }: SpatialField, cell: FieldCell): number =>
  id === LIQUID_LAYER ? cell.amount / MICROMETRES : id === GAS_LAYER ? gasDensityOf(cell) : 1;

/** A wall may cut a voxel of gas in two, and `extra` then tells the sides apart. */
const placeOf = ({ id }: SpatialField, { y, extra }: FieldCell): number => (id === GAS_LAYER ? 256 * y + extra : y);

/** Records where the fields spread during a prediction. It follows cells and types, and so ignores how pools split and merge. */
export class FieldRecorder {
  private readonly columns = new Map<CellColumn, Sighting[]>();
  private readonly stamps = new Map<CellGroup, string>();

  constructor(private readonly game: ReadonlyGame) {
    this.afterTick(0);
  }

  cellsNear(point: Vec): PredictedCell[] {
    const cells = [...this.columns.values()].flat().flatMap(({ predicted }) => predicted ?? []);
    if (cells.length <= MAX_PREDICTED_CELLS) return cells;
    return cells
      .map((cell) => ({ cell, metres: distance(cell.centre, point) }))
      .toSorted((a, b) => a.metres - b.metres)
      .slice(0, MAX_PREDICTED_CELLS)
      .map(({ cell }) => cell);
  }

  afterTick(after: number): void {
    if (after % FIELD_SAMPLE_TICKS !== 0) return;
    const { game } = this;
    for (const field of game.space.fields.all) {
      if (field.layer.size > 0) field.sync();
      for (const group of field.layer.groups) {
        const matter = matterOf(game, field, group.owner);
        const substance = `${matter} ${typeOf(game.world, group.owner)}`;
        const stamp = `${substance} ${group.version}`;
        if (this.stamps.get(group) === stamp) continue;
        this.stamps.set(group, stamp);
        for (const cell of group.cells) this.sample(field, cell, matter, substance, after);
      }
    }
  }

  private sample(field: SpatialField, cell: FieldCell, matter: Matter, substance: string, after: number): void {
    const [place, level] = [placeOf(field, cell), levelOf(field, cell)];
    const sightings = this.columns.get(cell.column) ?? [];
    let sighting = sightings.find((each) => each.place === place && each.substance === substance);
    const shape = level > (sighting?.threshold ?? 0) ? field.shapeOf(cell) : undefined;
    if (!shape) return;
    if (!sighting) {
      sightings.push((sighting = { place, substance, threshold: 0, predicted: undefined }));
      this.columns.set(cell.column, sightings);
    }
    if (after === 0) {
      sighting.threshold = level + (matter === 'liquid' || matter === 'gas' ? MIN_RISE[matter] : Infinity);
      return;
    }
    sighting.threshold = level;
    const face = faceOfCell(this.game.space.fields, field, shape);
    sighting.predicted = { ...face, matter, after: sighting.predicted?.after ?? after, level };
  }
}
