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

function draw(element: Shown, state: Reading): JSX.Element | false | undefined {
  const { page, picking } = state.craft;
  switch (element.kind) {
    case 'text':
      return <Text element={element} />;
    case 'counter':
      return <Counter element={element} />;
    case 'bar':
      return <Bar element={element} />;
    case 'pips':
      return <Pips element={element} bytes={state.imageOf(element.image)} />;
    case 'image':
      return <Picture element={element} bytes={state.imageOf(element.image)} />;
    case 'gem':
      return <Gem label={element.label} light={shareOf(element.value)} />;
    case 'crosshair':
      return !page && !state.chart && <Crosshair {...state} />;
    case 'prompt':
      return !page && !picking && !state.chart && <Prompt {...state} />;
    case 'page':
      return page && !state.chart && <Sheet {...page} />;
    case 'lock':
      return !page && !state.chart && picking && <Tumblers {...picking} />;
    case 'marks':
      return <AlertMarks guards={state.watchers} />;
    case 'tools':
      return <Tools {...state} />;
    case 'captions':
      return <CaptionList kind={element.of === 'hints' ? 'hint' : 'subtitle'} captions={state.captions} />;
    case 'objectives':
      return (!page || state.chart) && <ObjectivesPanel objectives={state.objectives} isAskedFor={!!state.chart} />;
    case 'map':
      return state.chart && <Automap chart={state.chart} />;
    case 'news':
      return <NewsList news={state.news} />;
    case 'wound':
      return state.hurt > 0 && <div class="wound" style={{ opacity: state.hurt.toFixed(2) }} />;
    case 'total':
    case 'rating':
    case 'tales':
      return undefined;
  }
}

/** Panels fill the space between the HUD's top and bottom columns, so they never cover a hint or a subtitle. */
const PANEL_KINDS: ReadonlySet<Shown['kind']> = new Set(['page', 'map', 'objectives']);

/** Turns a panel's offset into padding, so that the offset cannot push the panel over another element. */
function paddingFor({ anchor, offset: [right, down] = [0, 0] }: Shown): CSSProperties {
  const [x, y] = [/left|right/i.test(anchor) ? right : 2 * right, /top|bottom/.test(anchor) ? down : 2 * down];
  return {
    padding: [y, -x, -y, x].map((side) => `min(${Math.max(0, side)}em, ${Math.max(0, side) * 1.6}vw)`).join(' '),
  };
}

/** A container that aligns elements to their anchor. With an offset, it covers the screen and is shifted as a whole. */
function AnchorGroup({ elements, state }: { elements: readonly Shown[]; state: Reading }): JSX.Element {
  const [first] = elements;
  const { anchor, offset, kind } = first;
  const layout = PANEL_KINDS.has(kind) ? 'panel' : offset ? 'offset' : 'column';
  const moved = offset && { left: `${offset[0]}em`, top: `${offset[1]}em` };
  return (
    <div class="place" data-anchor={anchor} data-layout={layout} style={layout === 'panel' ? paddingFor(first) : moved}>
      {elements.map((element) => (
        <div key={element.key} style={{ fontSize: `${element.size}em` }}>
          {draw(element, state)}
        </div>
      ))}
    </div>
  );
}

export function Hud({ state }: { readonly state: Reading }): JSX.Element {
  const groups = new Map<string, Shown[]>();
  for (const element of state.elements) {
    const group = element.offset || PANEL_KINDS.has(element.kind) ? `at ${element.key}` : element.anchor;
    groups.set(group, [...(groups.get(group) ?? []), element]);
  }
  // The question is not a HUD element. If a level could remove it, the game would wait for an answer with nothing on
  // screen.
  return (
    <div class={state.chart || state.craft.page || state.craft.picking ? 'hud has-panel' : 'hud'}>
      {[...groups].map(([group, elements]) => (
        <AnchorGroup key={group} elements={elements} state={state} />
      ))}
      {state.question && <Question {...state.question} />}
    </div>
  );
}
