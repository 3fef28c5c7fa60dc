import type { JSX } from 'preact';
import { displayGreyOf } from '../../view/renderer/exposure.ts';
import { useSettings } from './rows.tsx';

/** The light level of each flame: that of a dark corner, of deep shadow and of a dim wall. */
const LIGHTS = [0.004, 0.009, 0.025];

/** The brightness calibration picture: three greys, as the renderer would draw them at the current brightness. */
export function TestPicture(): JSX.Element {
  const { brightness } = useSettings();
  return (
    <figure class="test-picture">
      <svg viewBox="0 0 72 16" role="img" aria-label="Three dim flames on black">
        {LIGHTS.map((light, place) => (
          <path
            key={light}
            d={`M${16 + 20 * place} 1.5c1 3.3 4 5.5 4 9a4 4 0 0 1-8 0c0-3.5 4-4.5 4-9`}
            fill={displayGreyOf(light, brightness / 100)}
          />
        ))}
      </svg>
      <figcaption>Set the brightness so that you can only just see the left flame.</figcaption>
    </figure>
  );
}
