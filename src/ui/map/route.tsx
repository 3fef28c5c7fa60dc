import type { JSX } from 'preact';
import type { Vec } from '../../space/math/vector.ts';
import { isOnStorey, type Storey } from './storeys.ts';

interface Page {
  readonly storey: Storey;
  /** The font size of room names, in metres. */
  readonly em: number;
}

/** A happening is recorded at its subject's middle, which is about this many metres above the floor. */
const OVER_FLOOR = 0.9;

/** Returns the SVG path of the route's segments that have an end on the storey. */
function legsOn(storey: Storey, route: readonly Vec[]): string {
  const isHere = (index: number): boolean => index >= 0 && index < route.length && isOnStorey(storey, route[index].y);
  return route
    .map(({ x, z }, index) => {
      if (isHere(index - 1) || (isHere(index) && index > 0)) return `L${x} ${z}`;
      return isHere(index) || isHere(index + 1) ? `M${x} ${z}` : '';
    })
    .join('');
}

/** Draws the player's route in red, faint where it ran on other storeys, with a ring at its start. */
export function PlayerRoute({ route, storey, em }: Page & { readonly route: readonly Vec[] }): JSX.Element {
  const start = route.at(0);
  return (
    <g class="route">
      <polyline class="elsewhere" points={route.map(({ x, z }) => `${x},${z}`).join(' ')} />
      <path aria-label="Your route" d={legsOn(storey, route)} />
      {start && <circle class={isOnStorey(storey, start.y) ? '' : 'elsewhere'} cx={start.x} cy={start.z} r={em / 3} />}
    </g>
  );
}

/** Draws each tale's number where the tale took place. */
export function TaleMarkers({ scenes, storey, em }: Page & { readonly scenes: readonly Vec[] }): JSX.Element {
  return (
    <g class="route">
      {scenes.map(({ x, y, z }, index) => (
        <g
          key={index}
          class={isOnStorey(storey, y - OVER_FLOOR) ? 'scene' : 'scene elsewhere'}
          transform={`translate(${x} ${z}) scale(${em / 16})`}
        >
          <circle r="10" />
          <text y="5">{index + 1}</text>
        </g>
      ))}
    </g>
  );
}
