import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { complete } from '../completion.ts';
import type { ConsoleEntry } from '../console.ts';
import type { ConsoleSuggestion } from '../suggestions.ts';
import { Note, type DebuggerProps } from './parts.tsx';
import './console.css';

const MAX_SUGGESTIONS = 50;

function Answer({
  tool,
  entry: { line, kind, answer, expression },
}: DebuggerProps & { readonly entry: ConsoleEntry }): JSX.Element {
  const now = kind === 'value' ? tool.console.evaluate(expression) : answer;
  return (
    <li class={kind}>
      <code>{line}</code>
      <samp>{answer}</samp>
      {now !== answer && <span class="faint"> now {now}</span>}
    </li>
  );
}

export function ConsoleTab({ tool }: DebuggerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const [{ line, caret }, setTyped] = useState({ line: '', caret: 0 });
  const [chosen, choose] = useState(0);
  /** How many entries back in the history the line was recalled from. It is 0 once the line is edited. */
  const [recalled, setRecalled] = useState(0);
  const { entries } = tool.console;
  const { from, to, usage, suggestions: all } = complete(tool.host.mission.scope, line, caret);
  const suggestions = line === '' || recalled > 0 ? [] : all.slice(0, MAX_SUGGESTIONS);

  useLayoutEffect(() => input.current?.focus(), []);
  useLayoutEffect(() => list.current?.children[chosen]?.scrollIntoView({ block: 'nearest' }), [chosen, line]);

  const write = (text: string, at = text.length, back = 0): void => {
    // Set the text directly, because the caret can only be placed once the text is in the input.
    if (input.current && input.current.value !== text) {
      input.current.value = text;
      input.current.setSelectionRange(at, at);
    }
    setTyped({ line: text, caret: at });
    setRecalled(back);
    choose(0);
  };
  const accept = ({ insert }: ConsoleSuggestion): void =>
    write(line.slice(0, from) + insert + line.slice(to), from + insert.length);
  const move = (step: number): void => {
    if (suggestions.length > 0) return choose((chosen + step + suggestions.length) % suggestions.length);
    const back = Math.min(entries.length, recalled - step);
    if (back >= 0) write(entries[entries.length - back]?.line ?? '', undefined, back);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') {
      tool.console.enter(line);
      // An invalid line stays in the input, so that it can be corrected.
      if (tool.console.entries.at(-1)?.kind === 'fault') write(line, caret, 1);
      else write('');
    } else if (event.key === 'Tab' && suggestions.length > 0) accept(suggestions[chosen] ?? suggestions[0]);
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') move(event.key === 'ArrowUp' ? -1 : 1);
    else return;
    event.preventDefault();
  };
  const followCaret = (): void =>
    setTyped({ line: input.current?.value ?? '', caret: input.current?.selectionEnd ?? 0 });

  return (
    <div class="console">
      <div class="answers" role="log">
        <ul>
          {entries.map((entry, index) => (
            <Answer key={index} tool={tool} entry={entry} />
          ))}
        </ul>
        {entries.length === 0 && (
          <Note>
            Type an expression, <code>["get", "$player", "Health.points"]</code>, an effect,{' '}
            <code>{'{"do": "damage", "amount": 5}'}</code>, or a command’s name.
          </Note>
        )}
      </div>
      {suggestions.length > 0 && (
        <ul class="offers" role="listbox" aria-label="Completions" ref={list}>
          {suggestions.map((suggestion, index) => (
            <li
              key={suggestion.insert}
              role="option"
              aria-selected={index === chosen}
              onMouseDown={(event) => {
                event.preventDefault();
                accept(suggestion);
              }}
            >
              <code>{suggestion.label}</code> <span class="faint">{suggestion.help}</span>
            </li>
          ))}
        </ul>
      )}
      <input
        ref={input}
        aria-label="Console"
        autocomplete="off"
        spellcheck={false}
        onInput={({ currentTarget }) => write(currentTarget.value, currentTarget.selectionEnd ?? 0)}
        onKeyDown={onKeyDown}
        onKeyUp={followCaret}
        onClick={followCaret}
      />
      <footer title={usage}>
        {usage || (
          <>
            <kbd>Tab</kbd> complete <kbd>↑</kbd> <kbd>↓</kbd> choose, or earlier lines <kbd>Enter</kbd> run{' '}
            <kbd>Esc</kbd> leave the line
          </>
        )}
      </footer>
    </div>
  );
}
