import type { JSX } from 'preact';
import { meterAttributes } from './meter.ts';

type Corner = readonly [number, number];

/** Returns the corners of an octagon round the origin, clockwise from the top left. */
function octagon(width: number, height: number, cutX: number, cutY: number): Corner[] {
  return [
    [cutX - width, -height],
    [width - cutX, -height],
    [width, cutY - height],
    [width, height - cutY],
    [width - cutX, height],
    [cutX - width, height],
    [-width, height - cutY],
    [-width, cutY - height],
  ];
}

const GIRDLE = octagon(34, 16, 15, 10);
const TABLE = octagon(21, 7.5, 7, 4.5);
/** The brightness of each sloping facet, clockwise from the top. */
const GLINTS = [0.95, 0.55, 0.7, 0.2, 0.4, 0.12, 0.5, 0.8];

/** The light level up to which the gem is unlit, and the glow at which the ember layer is fully opaque. */
const DARK = 0.08;
const EMBER_AT = 0.2;

const outline = (corners: readonly Corner[]): string => corners.join(' ');

function facets(hue: number, saturation: number, darkest: number, span: number): JSX.Element[] {
  return GLINTS.flatMap((glint, side) => {
    const next = (side + 1) % GLINTS.length;
    const colour = (share: number): string => `hsl(${hue + share * 20} ${saturation}% ${darkest + share * span}%)`;
    return [
      <polygon points={outline([GIRDLE[side], GIRDLE[next], TABLE[next]])} fill={colour(glint)} />,
      <polygon points={outline([GIRDLE[side], TABLE[next], TABLE[side]])} fill={colour(glint * 0.7 + 0.08)} />,
    ];
  });
}

// These nodes are constants, so preact skips them when it diffs.
const PAINTS = (
  <defs>
    <linearGradient id="gem-brass" x2="0" y2="1">
      <stop stop-color="#b89a5c" />
      <stop offset="0.45" stop-color="#66502a" />
      <stop offset="1" stop-color="#30240f" />
    </linearGradient>
    <radialGradient id="gem-shadow">
      <stop offset="0.4" stop-color="#03040a" stop-opacity="0.75" />
      <stop offset="1" stop-color="#03040a" stop-opacity="0" />
    </radialGradient>
    <radialGradient id="gem-halo">
      <stop offset="0.3" stop-color="#ffc266" stop-opacity="0.7" />
      <stop offset="0.6" stop-color="#ff9a33" stop-opacity="0.18" />
      <stop offset="1" stop-color="#ff9a33" stop-opacity="0" />
    </radialGradient>
    <radialGradient id="gem-heart" r="0.7">
      <stop stop-color="#ffd84a" />
      <stop offset="1" stop-color="#ff9410" />
    </radialGradient>
  </defs>
);

const WING = 'M36-7C47-9 52-3 60-3C65-3 69-1 76 0C69 1 65 3 60 3C52 3 47 9 36 7Z';
const SETTING = (
  <g fill="url(#gem-brass)" stroke="#0b0803" stroke-width="0.8">
    <path d={WING} />
    <path d={WING} transform="scale(-1 1)" />
    <circle cx="47" r="2" fill="#1a1307" />
    <circle cx="-47" r="2" fill="#1a1307" />
    <polygon points={outline(octagon(38.5, 19.5, 17.5, 12))} />
    <polygon points={outline(GIRDLE)} fill="#05070c" stroke-width="1.6" />
    <g stroke="none">
      {facets(205, 32, 4, 13)}
      <polygon points={outline(TABLE)} fill="#0d1420" />
    </g>
  </g>
);

// Fading the fire layer straight over the unlit gem would give grey half way, so an ember layer comes between them.
const EMBER = (
  <>
    {facets(10, 92, 6, 17)}
    <polygon points={outline(TABLE)} fill="#5c1d04" />
  </>
);

const FIRE = (
  <>
    {facets(26, 96, 36, 44)}
    <polygon points={outline(TABLE)} fill="url(#gem-heart)" />
  </>
);

const BLAZE = <polygon points={outline(TABLE)} fill="#fffbe6" />;

const POLISH = <polygon points={outline(TABLE)} fill="none" stroke="#fff" stroke-opacity="0.2" stroke-width="0.5" />;

/**
 * The light gem, which shows how brightly the player is lit.
 * @param light From 0 to 1.
 */
export function LightGem({ label, light }: { readonly label: string; readonly light: number }): JSX.Element {
  // The curve expands the dim end, where a little light decides whether the player is seen.
  const glow = Math.max(0, (light - DARK) / (1 - DARK)) ** 0.8;
  return (
    <div class="gem" {...meterAttributes(label, Number(light.toFixed(2)), 1)} data-light={light}>
      <svg viewBox="-90 -45 180 90" aria-hidden="true">
        {PAINTS}
        <ellipse rx="90" ry="42" fill="url(#gem-shadow)" />
        <ellipse rx="88" ry="45" fill="url(#gem-halo)" opacity={(glow * glow).toFixed(2)} />
        {SETTING}
        <g opacity={Math.min(1, glow / EMBER_AT).toFixed(2)}>{EMBER}</g>
        <g opacity={Math.max(0, (glow - EMBER_AT) / (1 - EMBER_AT)).toFixed(2)}>{FIRE}</g>
        <g opacity={(glow ** 3).toFixed(2)}>{BLAZE}</g>
        {POLISH}
      </svg>
    </div>
  );
}
