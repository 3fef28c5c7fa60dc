import { amountPerLitre } from '../../game/fluids/fill.ts';
import type { ReadonlyStage } from '../../rules/stage.ts';
import type { Region } from '../../space/fields/field.ts';
import { gasDensityOf } from '../../space/fields/gas-field.ts';
import { MICROMETRES } from '../../space/fields/liquid-field.ts';
import { GAS_LAYER, LIQUID_LAYER } from '../../space/fields/properties.ts';
import { length } from '../../space/math/vector.ts';
import { formatShortNumber } from '../format.ts';

const depthText = (metres: number): string =>
  metres < 0.1 ? `${formatShortNumber(Number((1000 * metres).toFixed(1)))} mm` : `${metres.toFixed(2)} m`;

/** The measures of a pool, a cloud or a fire, as names and values. The first two sum it up. */
export function regionFacts({ space: { fields }, tick }: ReadonlyStage, { field, group }: Region): [string, string][] {
  const { cells } = group;
  const most = (measure: (cell: (typeof cells)[number]) => number): number =>
    cells.reduce((highest, cell) => Math.max(highest, measure(cell)), 0);
  const litres = cells.reduce((sum, { amount }) => sum + amount, 0) / amountPerLitre(field.id);
  const volume: [string, string] = ['volume', `${formatShortNumber(litres)} litres`];
  const area: [string, string] = ['area', `${formatShortNumber(cells.length * field.cellSize ** 2)} m²`];
  const count: [string, string] = ['cells', String(cells.length)];
  if (field.id === GAS_LAYER) return [volume, ['density', `up to ${most(gasDensityOf).toFixed(2)}`], count];
  if (field.id !== LIQUID_LAYER)
    return [
      area,
      ['heat', `up to ${most((cell) => fields.surfaces.flameOf(cell, tick)?.heat ?? 0).toFixed(2)}`],
      count,
    ];
  const speed = most((cell) => length(fields.liquids.currentOf(cell)));
  return [
    volume,
    ['depth', `up to ${depthText(most(({ amount }) => amount) / MICROMETRES)}`],
    area,
    ['flow', speed > 0 ? `up to ${speed.toFixed(2)} m/s` : 'still'],
    count,
  ];
}
