import type { JSX } from 'preact';
import { Automap } from '../map/map.tsx';
import { NewsList, ObjectiveList } from '../story/objective-list.tsx';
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
      return <Crosshair {...reading} />;
    case 'prompt':
      return !page && !picking && <Prompt {...reading} />;
    case 'page':
      return page && <Sheet {...page} />;
    case 'lock':
      return !page && picking && <Tumblers {...picking} />;
    case 'marks':
      return <AlertMarks watchers={reading.watchers} />;
    case 'tools':
      return <Tools {...reading} />;
    case 'captions':
      return <CaptionList kind={element.of === 'hints' ? 'hint' : 'subtitle'} captions={reading.captions} />;
    case 'objectives':
      return <ObjectiveList objectives={reading.objectives} />;
    case 'map':
      return reading.chart && <Automap chart={reading.chart} />;
    case 'news':
      return reading.objectives.length === 0 && <NewsList news={reading.news} />;
    case 'wound':
      return reading.hurt > 0 && <div class="wound" style={{ opacity: reading.hurt.toFixed(2) }} />;
    case 'total':
    case 'rating':
    case 'tales':
      return undefined;
  }
}

/** A place covers the screen, and pushes its elements towards their anchor. An offset moves the whole of it. */
function Place({ elements, reading }: { elements: readonly Shown[]; reading: Reading }): JSX.Element {
  const [{ anchor, offset }] = elements;
  const moved = offset && { padding: 0, left: `${offset[0]}em`, top: `${offset[1]}em` };
  return (
    <div class="place" data-anchor={anchor} style={moved}>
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
    const place = element.offset ? `at ${element.key}` : element.anchor;
    places.set(place, [...(places.get(place) ?? []), element]);
  }
  // The question is no element: without it, a level could stop the game for no reason that he can see.
  return (
    <div class="hud">
      {[...places].map(([place, elements]) => (
        <Place key={place} elements={elements} reading={reading} />
      ))}
      {reading.question && <Question {...reading.question} />}
    </div>
  );
}
