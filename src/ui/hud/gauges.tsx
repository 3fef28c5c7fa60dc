// The plain kinds of element, which know nothing of the game.
import type { CSSProperties, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { Worded } from '../worded.tsx';
import { inWords, type Shown } from './elements.ts';
import './gauges.css';
import { meter, percent, shareOf } from './meter.ts';

interface Of<K extends Shown['kind']> {
  readonly element: Shown<K>;
  readonly bytes?: Uint8Array;
}

/** Each is 12 wide and 16 high. */
const SHAPES: Readonly<Record<Shown<'pips'>['shape'], string>> = {
  disc: 'M1 8a5 5 0 0 0 10 0A5 5 0 0 0 1 8Z',
  diamond: 'M6 1 11 8 6 15 1 8Z',
  drop: 'M6 1Q11 7.5 11 10A5 5 0 0 1 1 10Q1 7.5 6 1Z',
  shield: 'M1 2Q4 2.4 6 1Q8 2.4 11 2V7Q11 12 6 15Q1 12 1 7Z',
};

/** Its key is a class too. Encoded, a level's key is one word that no style sheet knows. */
const classOf = ({ kind, key }: Shown): string => `gauge-${kind} ${encodeURIComponent(key)}`;

function useAddress(bytes: Uint8Array | undefined): string | undefined {
  const address = useMemo(() => bytes && URL.createObjectURL(new Blob([bytes.slice()])), [bytes]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return address;
}

export function Text({ element }: Of<'text'>): JSX.Element {
  return (
    <p class={classOf(element)} data-face={element.face} style={{ color: element.colour }}>
      <Worded text={element.text} />
    </p>
  );
}

export function Counter({ element }: Of<'counter'>): JSX.Element {
  const words = inWords(element.value);
  // The key makes it a new node at each change, which plays its glint again.
  return (
    <p class={classOf(element)}>
      {element.label}{' '}
      <b key={words} style={{ color: element.colour }}>
        {words}
      </b>
    </p>
  );
}

export function Bar({ element }: Of<'bar'>): JSX.Element {
  const { label, value, max, width, colour } = element;
  return (
    <div class={classOf(element)} style={{ color: colour }} {...meter(label, value, max)}>
      {label}
      <i style={{ width: `${width}em`, '--full': percent(shareOf(value, max)) }} />
    </div>
  );
}

export function Pips({ element, bytes }: Of<'pips'>): JSX.Element {
  const { label, value, count, max = count, shape, colour } = element;
  const address = useAddress(bytes);
  const pip = (kind: string, style?: CSSProperties): JSX.Element =>
    address ? (
      <image class={kind} href={address} width="16" height="16" style={style} />
    ) : (
      <path class={kind} d={SHAPES[shape]} style={style} />
    );
  const whole = count * shareOf(value, max);
  return (
    <div class={classOf(element)} style={{ color: colour }} {...meter(label, value, max)}>
      {Array.from({ length: count }, (_, index) => (
        <svg key={index} viewBox={address ? '0 0 16 16' : '0 0 12 16'} aria-hidden="true">
          {pip('empty')}
          {pip('full', { clipPath: `inset(${100 - 100 * shareOf(whole - index)}% 0 0)` })}
        </svg>
      ))}
    </div>
  );
}

export function Picture({ element, bytes }: Of<'image'>): JSX.Element {
  const { label, width, opacity } = element;
  const style = { width: `${width}em`, opacity: shareOf(opacity) };
  return <img class={classOf(element)} src={useAddress(bytes)} alt={label} style={style} />;
}
