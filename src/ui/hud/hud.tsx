import type { CSSProperties, JSX } from 'preact';
import { Automap } from '../map/map.tsx';
import { NewsList, ObjectivesPanel } from '../story/objective-list.tsx';
import { Question } from '../story/question.tsx';
import { AlertMarks } from './alert-marks.tsx';
import { Sheet, Tumblers } from './craft.tsx';
import type { Shown } from './elements.ts';
import { Bar, Counter, Picture, Pips, Text } from './gauges.tsx';
import { Gem } from './gem.tsx';
import './hud.css';
import { CaptionList, Crosshair, Prompt, Tools } from './instruments.tsx';
import { shareOf } from './meter.ts';
import type { Reading } from './reading.ts';

function draw(element: Shown, reading: Reading): JSX.Element | false | undefined {
  const { page, picking } = reading.craft;
  switch (element.kind) {
    case 'text':
      return <Text element={element} />;
    case 'counter':
      return <Counter element={element} />;
    case 'bar':
      return <Bar element={element} />;
    case 'pips':
      return <Pips element={element} bytes={reading.imageOf(element.image)} />;
    case 'image':
      return <Picture element={element} bytes={reading.imageOf(element.image)} />;
    case 'gem':
      return <Gem label={element.label} light={shareOf(element.value)} />;
    case 'crosshair':
      return !page && !reading.chart && <Crosshair {...reading} />;
    case 'prompt':
      return !page && !picking && !reading.chart && <Prompt {...reading} />;
    case 'page':
      return page && !reading.chart && <Sheet {...page} />;
    case 'lock':
      return !page && !reading.chart && picking && <Tumblers {...picking} />;
    case 'marks':
      return <AlertMarks watchers={reading.watchers} />;
    case 'tools':
      return <Tools {...reading} />;
    case 'captions':
      return <CaptionList kind={element.of === 'hints' ? 'hint' : 'subtitle'} captions={reading.captions} />;
    case 'objectives':
      return (
        (!page || reading.chart) && <ObjectivesPanel objectives={reading.objectives} isAskedFor={!!reading.chart} />
      );
    case 'map':
      return reading.chart && <Automap chart={reading.chart} />;
    case 'news':
      return <NewsList news={reading.news} />;
    case 'wound':
      return reading.hurt > 0 && <div class="wound" style={{ opacity: reading.hurt.toFixed(2) }} />;
    case 'total':
    case 'rating':
    case 'tales':
      return undefined;
  }
}

/** These fill the room between the top and the bottom of the HUD, and so never cover a hint or a subtitle. */
const PANEL_KINDS: ReadonlySet<Shown['kind']> = new Set(['page', 'map', 'objectives']);

/** A panel's offset is taken out of its room, so that it cannot push the panel over anything. */
function paddingFor({ anchor, offset: [right, down] = [0, 0] }: Shown): CSSProperties {
  const [x, y] = [/left|right/i.test(anchor) ? right : 2 * right, /top|bottom/.test(anchor) ? down : 2 * down];
  return {
    padding: [y, -x, -y, x].map((side) => `min(${Math.max(0, side)}em, ${Math.max(0, side) * 1.6}vw)`).join(' '),
  };
}

/** A place pushes its elements towards their anchor. With an offset it covers the screen, and is moved as a whole. */
function Place({ elements, reading }: { elements: readonly Shown[]; reading: Reading }): JSX.Element {
  const [first] = elements;
  const { anchor, offset, kind } = first;
  const layout = PANEL_KINDS.has(kind) ? 'panel' : offset ? 'offset' : 'column';
  const moved = offset && { left: `${offset[0]}em`, top: `${offset[1]}em` };
  return (
    <div class="place" data-anchor={anchor} data-layout={layout} style={layout === 'panel' ? paddingFor(first) : moved}>
      {elements.map((element) => (
        <div key={element.key} style={{ fontSize: `${element.size}em` }}>
          {draw(element, reading)}
        </div>
      ))}
    </div>
  );
}

export function Hud({ reading }: { readonly reading: Reading }): JSX.Element {
  const places = new Map<string, Shown[]>();
  for (const element of reading.elements) {
    const place = element.offset || PANEL_KINDS.has(element.kind) ? `at ${element.key}` : element.anchor;
    places.set(place, [...(places.get(place) ?? []), element]);
  }
  // The question is no element: without it, a level could stop the game for no reason that he can see.
  return (
    <div class={reading.chart || reading.craft.page || reading.craft.picking ? 'hud has-panel' : 'hud'}>
      {[...places].map(([place, elements]) => (
        <Place key={place} elements={elements} reading={reading} />
      ))}
      {reading.question && <Question {...reading.question} />}
    </div>
  );
}
