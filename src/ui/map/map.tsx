import type { JSX } from 'preact';
import { useCallback, useMemo, useRef, useState } from 'preact/hooks';
import { boundsOf, expandBox } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import type { Vec } from '../../space/math/vector.ts';
import { keyName, lastUsed } from '../input/bindings.ts';
import { panelKeys } from '../input/panel-keys.ts';
import { RoomLabels, StoreyDrawing } from './drawing.tsx';
import { useElementSize } from './element-size.ts';
import type { MapData } from './map-data.ts';
import { usePaging } from './paging.ts';
import { PlayerRoute, TaleMarkers } from './route.tsx';
import { buildStoreyPlan } from './storey-plan.ts';
import { isOnStorey } from './storeys.ts';
import { viewportAround, viewportToFit } from './viewport.ts';
import './map.css';

/** The margin round the explored area, in metres. */
const MARGIN = 1.5;

/**
 * The map of the explored rooms, with a page for each storey.
 * @param scenes The location of each tale, in the debrief. If given, the map also shows the player's route, and fits
 * all that is explored.
 */
export function Automap({ map, scenes }: { readonly map: MapData; readonly scenes?: readonly Vec[] }): JSX.Element {
  const { floorPlans, explored, route, player } = map;
  const shown = useMemo(() => floorPlans.revealedBy(explored), [floorPlans, explored.join()]);
  const known = expandBox(
    boundsOf([player.at, ...[...shown].flatMap(({ bounds }) => [bounds.min, bounds.max])]),
    MARGIN,
  );
  // A storey gets a page once the player has stood on it, or has been in a named room whose floor is on it.
  const floors = [player.at, ...route, ...[...shown].filter(({ name }) => name).map(({ bounds }) => bounds.min)];
  const pages = floorPlans.storeys.filter((storey) => floors.some(({ y }) => isOnStorey(storey, y)));
  const home = pages.findIndex((storey) => isOnStorey(storey, player.at.y));
  const [turned, setTurned] = useState(0);
  const turn = useCallback(
    (step: number) => setTurned((was) => clamp(was + step, -home, pages.length - 1 - home)),
    [home, pages.length],
  );
  usePaging(!scenes, turn);
  const storey = pages[clamp(home + turned, 0, pages.length - 1)];
  const plan = useMemo(() => buildStoreyPlan(map, shown, storey), [shown, storey]);
  const svg = useRef<SVGSVGElement>(null);
  const size = useElementSize(svg);
  const { x, z, width, depth, em } = scenes && size ? viewportToFit(known, size) : viewportAround(known, player.at);
  const drawing = useMemo(() => <StoreyDrawing plan={plan} />, [plan]);
  const names = useMemo(() => <RoomLabels plan={plan} em={em} />, [plan, em]);
  const nameOf = (code: string): string => (scenes || lastUsed.pad ? keyName(code) : panelKeys.nameOf(code));
  return (
    <figure class="leaf automap" aria-label="Map">
      <figcaption>
        <h3>{storey.name}</h3>
        {pages.length > 1 && (
          <nav aria-label="Storeys">
            <kbd>{nameOf('ArrowLeft')}</kbd>
            {pages.map((page, index) => (
              <button
                key={page.level}
                type="button"
                aria-label={page.name}
                aria-current={page === storey}
                onClick={() => setTurned(index - home)}
              />
            ))}
            <kbd>{nameOf('ArrowRight')}</kbd>
          </nav>
        )}
      </figcaption>
      <svg ref={svg} viewBox={`${x} ${z} ${width} ${depth}`} style={{ '--nib': `${em / 14}px` }}>
        {drawing}
        {scenes && <PlayerRoute route={route} storey={storey} em={em} />}
        {names}
        {scenes && <TaleMarkers scenes={scenes} storey={storey} em={em} />}
        <path
          class={storey === pages[home] ? 'thief' : 'thief elsewhere'}
          aria-label="You"
          d="M0-.8.55.6 0 .3-.55.6Z"
          transform={`translate(${player.at.x} ${player.at.z}) rotate(${-player.yaw}) scale(${em})`}
        />
      </svg>
      <svg class="north" viewBox="-10 -24 20 40" aria-hidden="true">
        <path d="M0-11 4 8 0 5-4 8ZM0-11V14M-7 2H7M-3-14V-22L3-14V-22" />
      </svg>
    </figure>
  );
}
