import type { JSX } from 'preact';
import { centreOf, sizeOf } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { MAP_INKS, type RoomLabel, type StoreyPlan } from './storey-plan.ts';

/** The average width of a letter in the display font, in ems. */
const LETTER_WIDTH = 0.42;
/**
 * Font sizes in ems. A name shrinks as far as `min` to fit its room, and is left out if it would have to shrink below
 * `omitBelow`.
 */
const NAME_SIZE = { min: 0.75, omitBelow: 0.35 };

/** Breaks a name into at most two lines, as even as its words allow. */
function breakLines(name: string): string[] {
  const spaces = [...name.matchAll(/ /g)].map(({ index }) => index);
  const at = spaces.toSorted((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2)).at(0);
  return at === undefined ? [name] : [name.slice(0, at), name.slice(at + 1)];
}

function Name({
  place: { name, box },
  em,
}: {
  readonly place: RoomLabel;
  readonly em: number;
}): JSX.Element | undefined {
  const [size, { x, z }] = [sizeOf(box), centreOf(box)];
  const isUpright = size.z > 2.5 * size.x;
  const [length, depth] = isUpright ? [size.z, size.x] : [size.x, size.z];
  const lines = name.length * LETTER_WIDTH * em < 0.85 * length || depth < 1.8 * em ? [name] : breakLines(name);
  const sizeToFit = (0.9 * length) / (LETTER_WIDTH * Math.max(...lines.map((line) => line.length)));
  if (sizeToFit < NAME_SIZE.omitBelow * em) return undefined;
  const height = clamp(sizeToFit, NAME_SIZE.min * em, em);
  // Browsers lay out tiny text badly, so it is set large and scaled down.
  return (
    <text transform={`translate(${x} ${z}) rotate(${isUpright ? -90 : 0}) scale(${height / 16})`}>
      {lines.map((line, row) => (
        <tspan key={row} x={0} y={15 * (row - (lines.length - 1) / 2) + 4.5}>
          {row < lines.length - 1 ? `${line} ` : line}
        </tspan>
      ))}
    </text>
  );
}

export function StoreyDrawing({ plan: { paths } }: { readonly plan: StoreyPlan }): JSX.Element {
  return (
    <g>
      <pattern id="map-hatch" width="0.4" height="0.4" patternUnits="userSpaceOnUse" patternTransform="rotate(40)">
        <path d="M0.2 0V0.4" />
      </pattern>
      <pattern id="map-stipple" width="0.7" height="0.7" patternUnits="userSpaceOnUse" patternTransform="rotate(28)">
        <rect width="0.7" height="0.7" />
        <circle cx="0.35" cy="0.35" r="0.05" />
      </pattern>
      <pattern id="map-waves" width="2.6" height="1.8" patternUnits="userSpaceOnUse">
        <rect width="2.6" height="1.8" />
        <path d="M.1 .4q.25 .3 .5 0q.25 .3 .5 0M1.4 1.3q.25 .3 .5 0q.25 .3 .5 0" />
      </pattern>
      <path class="masonry" d={paths.wall} />
      {MAP_INKS.map((ink) => (
        <path key={ink} class={`ink-${ink}`} d={paths[ink]} />
      ))}
    </g>
  );
}

/**
 * Draws the room names.
 * @param em The font size, in metres.
 */
export function RoomLabels({ plan, em }: { readonly plan: StoreyPlan; readonly em: number }): JSX.Element {
  return (
    <g class="names">
      {plan.labels.map((place, index) => (
        <Name key={index} place={place} em={em} />
      ))}
    </g>
  );
}
