import { defineProperty, field } from '../../ecs/index.ts';
import { Shape } from '../placement.ts';

/** The World's layers of cells. Saves store these numbers. */
export const LIQUID_LAYER = 0;
export const GAS_LAYER = 1;
export const FLAME_LAYER = 2;
export const CHAR_LAYER = 3;

export const Liquid = defineProperty({
  name: 'Liquid',
  help: "Fills the entity's bounds with deep water, to wade and swim in.",
  require: { report: [Shape] },
  fields: {},
});

export const Spreads = defineProperty({
  name: 'Spreads',
  help: 'Makes the entity a body of liquid, or of gas if its `Shape` is over 0.5 m tall. It starts by filling its `Shape`, and then flows.',
  require: { report: [Shape] },
  fields: {
    left: field.number(0, 'How many more portions are poured where it stands. It goes back to 0 at once.', {
      min: 0,
      max: 200,
    }),
    seeps: field.flag(false, 'Whether a gas thins out into the air round it. Otherwise it only rises or sinks.'),
    spacing: field.number(0.8, 'The side of the square of floor that one portion covers.', {
      unit: 'm',
      min: 0.2,
      max: 10,
    }),
    period: field.number(
      0.2,
      'How sluggish it is. At 0.2 or less a liquid runs like water, and at 2 like honey. A gas seeps that much slower.',
      { unit: 's', min: 0.05 },
    ),
  },
});

export const Fluid = defineProperty({
  name: 'Fluid',
  help: 'The physical constants of an entity that `Spreads`. One without this property uses the defaults.',
  fields: {
    density: field.number(
      1,
      'Relative to water for a liquid, and to air for a gas. Below 1, a liquid floats on water and a gas rises.',
      { min: 0.05, max: 25 },
    ),
    film: field.number(0.003, 'The depth at which a liquid stops spreading on a level floor.', {
      unit: 'm',
      min: 0.001,
      max: 0.5,
    }),
    flows: field.flag(true, 'Whether it moves. Ice does not, and other liquids run over it.'),
    opacity: field.number(0, 'How much of light and sight a metre of gas takes at full density, as an optical depth.', {
      min: 0,
      max: 50,
    }),
    halfLife: field.amount(0, 's', 'The time in which half of a gas is gone. With 0 it never thins out.'),
  },
});

export const Pooled = defineProperty({
  name: 'Pooled',
  help: 'The entity owns cells of a field, and those are its body. Its position is kept on one of them.',
  inherited: false,
  fields: {
    layer: field.amount(0, '', 'The field: 0 for liquids, 1 for gases, and 2 for fire on surfaces.'),
    x: field.number(
      0,
      'Its position when the field last set it. If the entity is moved from there, it is poured anew.',
    ),
    y: field.number(0, 'See `x`.'),
    z: field.number(0, 'See `x`.'),
    fronts: field.text('', 'The names of its metaproperties that have a `Front`, as of the last tick.'),
    until: field.amount(0, 'ticks', 'When its fronts stop advancing.'),
  },
});
