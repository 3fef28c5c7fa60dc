// The generic HUD elements. They draw evaluated values, and know nothing of the game.
import type { CSSProperties, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { LevelText } from '../level-text.tsx';
import { formatHudValue, type EvaluatedElement } from './elements.ts';
import { cssPercent, gaugeFraction, meterAttributes } from './meter.ts';
import './gauges.css';

interface GaugeProps<K extends EvaluatedElement['kind']> {
  readonly element: EvaluatedElement<K>;
  readonly bytes?: Uint8Array;
}

/** SVG paths for pips, each 12 units wide and 16 high. */
const SHAPES: Readonly<Record<EvaluatedElement<'pips'>['shape'], string>> = {
  disc: 'M1 8a5 5 0 0 0 10 0A5 5 0 0 0 1 8Z',
  diamond: 'M6 1 11 8 6 15 1 8Z',
  drop: 'M6 1Q11 7.5 11 10A5 5 0 0 1 1 10Q1 7.5 6 1Z',
  shield: 'M1 2Q4 2.4 6 1Q8 2.4 11 2V7Q11 12 6 15Q1 12 1 7Z',
};

/** An element's key is also a CSS class. Encoding makes a level's key one token that matches no style sheet. */
const classOf = ({ kind, key }: EvaluatedElement): string => `gauge-${kind} ${encodeURIComponent(key)}`;

function useObjectUrl(bytes: Uint8Array | undefined): string | undefined {
  const url = useMemo(() => bytes && URL.createObjectURL(new Blob([bytes.slice()])), [bytes]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return url;
}

export function TextGauge({ element }: GaugeProps<'text'>): JSX.Element {
  return (
    <p class={classOf(element)} data-face={element.face} style={{ color: element.colour }}>
      <LevelText text={element.text} />
    </p>
  );
}

export function CounterGauge({ element }: GaugeProps<'counter'>): JSX.Element {
  const words = formatHudValue(element.value);
  // The `key` creates a new node at each change of value, which restarts the glint animation.
  return (
    <p class={classOf(element)}>
      {element.label}{' '}
      <b key={words} style={{ color: element.colour }}>
        {words}
      </b>
    </p>
  );
}

export function BarGauge({ element }: GaugeProps<'bar'>): JSX.Element {
  const { label, value, max, width, colour } = element;
  return (
    <div class={classOf(element)} style={{ color: colour }} {...meterAttributes(label, value, max)}>
      {label}
      <i style={{ width: `${width}em`, '--full': cssPercent(gaugeFraction(value, max)) }} />
    </div>
  );
}

export function PipsGauge({ element, bytes }: GaugeProps<'pips'>): JSX.Element {
  const { label, value, count, max = count, shape, colour } = element;
  const url = useObjectUrl(bytes);
  const pip = (kind: string, style?: CSSProperties): JSX.Element =>
    url ? (
      <image class={kind} href={url} width="16" height="16" style={style} />
    ) : (
      <path class={kind} d={SHAPES[shape]} style={style} />
    );
  const whole = count * gaugeFraction(value, max);
  return (
    <div class={classOf(element)} style={{ color: colour }} {...meterAttributes(label, value, max)}>
      {Array.from({ length: count }, (_, index) => (
        <svg key={index} viewBox={url ? '0 0 16 16' : '0 0 12 16'} aria-hidden="true">
          {pip('empty')}
          {pip('full', { clipPath: `inset(${100 - 100 * gaugeFraction(whole - index)}% 0 0)` })}
        </svg>
      ))}
    </div>
  );
}

export function ImageGauge({ element, bytes }: GaugeProps<'image'>): JSX.Element {
  const { label, width, opacity } = element;
  const style = { width: `${width}em`, opacity: gaugeFraction(opacity) };
  return <img class={classOf(element)} src={useObjectUrl(bytes)} alt={label} style={style} />;
}
