import type { CSSProperties, JSX } from 'preact';
import { Automap } from '../map/map.tsx';
import { ObjectiveNoticeList, ObjectivesPanel } from '../story/objective-list.tsx';
import { QuestionPanel } from '../story/question.tsx';
import { AlertMarks } from './alert-marks.tsx';
import type { EvaluatedElement } from './elements.ts';
import { BarGauge, CounterGauge, ImageGauge, PipsGauge, TextGauge } from './gauges.tsx';
import { LightGem } from './gem.tsx';
import type { HudState } from './hud-state.ts';
import { CaptionList, Crosshair, ToolList, UsePrompt } from './instruments.tsx';
import { LetterPanel, LockpickPanel } from './interaction-panels.tsx';
import { gaugeFraction } from './meter.ts';
import './hud.css';

function draw(element: EvaluatedElement, state: HudState): JSX.Element | false | undefined {
  const { page, picking } = state.interaction;
  switch (element.kind) {
    case 'text':
      return <TextGauge element={element} />;
    case 'counter':
      return <CounterGauge element={element} />;
    case 'bar':
      return <BarGauge element={element} />;
    case 'pips':
      return <PipsGauge element={element} bytes={state.imageOf(element.image)} />;
    case 'image':
      return <ImageGauge element={element} bytes={state.imageOf(element.image)} />;
    case 'gem':
      return <LightGem label={element.label} light={gaugeFraction(element.value)} />;
    case 'crosshair':
      return !page && !state.map && <Crosshair {...state} />;
    case 'prompt':
      return !page && !picking && !state.map && <UsePrompt {...state} />;
    case 'page':
      return page && !state.map && <LetterPanel {...page} />;
    case 'lock':
      return !page && !state.map && picking && <LockpickPanel {...picking} />;
    case 'marks':
      return <AlertMarks guards={state.alertedGuards} />;
    case 'tools':
      return <ToolList {...state} />;
    case 'captions':
      return <CaptionList kind={element.of === 'hints' ? 'hint' : 'subtitle'} captions={state.captions} />;
    case 'objectives':
      return (!page || state.map) && <ObjectivesPanel objectives={state.objectives} isAskedFor={!!state.map} />;
    case 'map':
      return state.map && <Automap map={state.map} />;
    case 'news':
      return <ObjectiveNoticeList news={state.news} />;
    case 'wound':
      return state.hurt > 0 && <div class="wound" style={{ opacity: state.hurt.toFixed(2) }} />;
    case 'total':
    case 'rating':
    case 'tales':
      return undefined;
  }
}

/** Panels fill the space between the HUD's top and bottom columns, so they never cover a hint or a subtitle. */
const PANEL_KINDS: ReadonlySet<EvaluatedElement['kind']> = new Set(['page', 'map', 'objectives']);

/** Turns a panel's offset into padding, so that the offset cannot push the panel over another element. */
function paddingFor({ anchor, offset: [right, down] = [0, 0] }: EvaluatedElement): CSSProperties {
  const [x, y] = [/left|right/i.test(anchor) ? right : 2 * right, /top|bottom/.test(anchor) ? down : 2 * down];
  return {
    padding: [y, -x, -y, x].map((side) => `min(${Math.max(0, side)}em, ${Math.max(0, side) * 1.6}vw)`).join(' '),
  };
}

/** A container that aligns elements to their anchor. With an offset, it covers the screen and is shifted as a whole. */
function AnchorGroup({ elements, state }: { elements: readonly EvaluatedElement[]; state: HudState }): JSX.Element {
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

export function HudView({ state }: { readonly state: HudState }): JSX.Element {
  const groups = new Map<string, EvaluatedElement[]>();
  for (const element of state.elements) {
    const group = element.offset || PANEL_KINDS.has(element.kind) ? `at ${element.key}` : element.anchor;
    groups.set(group, [...(groups.get(group) ?? []), element]);
  }
  // The question is not a HUD element. If a level could remove it, the game would wait for an answer with nothing on
  // screen.
  return (
    <div class={state.map || state.interaction.page || state.interaction.picking ? 'hud has-panel' : 'hud'}>
      {[...groups].map(([group, elements]) => (
        <AnchorGroup key={group} elements={elements} state={state} />
      ))}
      {state.question && <QuestionPanel {...state.question} />}
    </div>
  );
}
