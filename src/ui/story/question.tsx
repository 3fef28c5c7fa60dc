import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Posed } from '../input/answering.ts';
import { TOOL_KEYS, keyFor, keyName } from '../input/bindings.ts';
import './story.css';

export function Question({ text, options, marked }: Posed): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  // The mouse is captured, so a long list must scroll by itself.
  useLayoutEffect(() => list.current?.children.item(marked ?? 0)?.scrollIntoView({ block: 'nearest' }), [marked]);
  return (
    <section class="question" role="dialog" aria-label={text}>
      <div class="leaf">
        <h3>{text}</h3>
        <ol ref={list}>
          {options.map((option, place) => (
            <li key={option.number} aria-current={place === marked}>
              {place < TOOL_KEYS.length ? <kbd>{keyName(TOOL_KEYS[place])}</kbd> : <span />}
              <span>{option.text}</span>
            </li>
          ))}
        </ol>
        <footer>
          {marked === undefined ? (
            'Press a number, or choose with the wheel or the arrows'
          ) : (
            <>
              <kbd>{keyFor('use')}</kbd> <kbd>Enter</kbd> or a click answers
            </>
          )}
        </footer>
      </div>
    </section>
  );
}
