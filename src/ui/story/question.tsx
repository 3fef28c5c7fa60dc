import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useScroller } from '../hud/scroller.tsx';
import { PAD } from '../input/actions.ts';
import { keyFor, keyName, lastUsed } from '../input/bindings.ts';
import type { QuestionState } from '../input/question-input.ts';
import { DigitKey } from '../key-caps.tsx';
import { LevelText } from '../level-text.tsx';
import './story.css';

export function QuestionPanel({ text, options, marked }: QuestionState): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const [heading] = useScroller<HTMLHeadingElement>('untilEnd');
  // The mouse is captured, so a long list must scroll to the highlighted option by itself.
  useLayoutEffect(() => list.current?.children.item(marked ?? 0)?.scrollIntoView({ block: 'nearest' }), [marked]);
  return (
    <section class="question" role="dialog" aria-label={text}>
      <div class="leaf">
        <h3 ref={heading} key={text} class="scroller">
          <LevelText text={text} />
        </h3>
        <ol ref={list} class="scroller">
          {options.map((option, place) => (
            <li key={option.number} aria-current={place === marked}>
              <DigitKey place={place} />
              <span>
                <LevelText text={option.text} />
              </span>
            </li>
          ))}
        </ol>
        <footer>
          {lastUsed.pad ? (
            <>
              Choose with the D-pad, and answer with <kbd>{keyName(PAD.choose)}</kbd>
            </>
          ) : marked === undefined ? (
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
