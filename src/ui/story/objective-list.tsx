import type { JSX } from 'preact';
import type { ObjectiveStatus } from '../../rules/events/objectives.ts';
import { ScrollHint, useScroller } from '../hud/scroller.tsx';
import { LevelText } from '../level-text.tsx';
import type { ObjectiveNotice } from './objective-notices.ts';
import './story.css';

const STROKES: Readonly<Record<ObjectiveStatus['state'], string>> = {
  open: '',
  done: 'M3.5 8 7 12.5Q10 5 15.5 1',
  failed: 'M1 2 15 15M15 1.5 1.5 15',
  cancelled: 'M0 8.5H16',
};

const HEADINGS: Readonly<Record<ObjectiveNotice['change'], string>> = {
  new: 'New objective',
  reopened: 'Open again',
  done: 'Done',
  failed: 'Failed',
  cancelled: 'Called off',
};

function Box({ state }: Pick<ObjectiveStatus, 'state'>): JSX.Element {
  return (
    <svg class="box" viewBox="0 0 16 16" aria-hidden="true">
      <rect x="2.5" y="3" width="11" height="11" />
      <path d={STROKES[state]} />
    </svg>
  );
}

function remarkOn({ state, optional }: ObjectiveStatus): string {
  return [optional && 'optional', state !== 'open' && HEADINGS[state].toLowerCase()].filter(Boolean).join(', ');
}

interface Props {
  readonly objectives: readonly ObjectiveStatus[];
}

function Items({ objectives }: Props): JSX.Element {
  return (
    <ul aria-label="Objectives">
      {objectives.map((objective) => (
        <li key={objective.key} data-state={objective.state}>
          <Box state={objective.state} />
          <p>
            <span>
              <LevelText text={objective.text} />
            </span>{' '}
            <small>{remarkOn(objective)}</small>
          </p>
        </li>
      ))}
    </ul>
  );
}

export function ObjectiveList({ objectives }: Props): JSX.Element | null {
  return objectives.length === 0 ? null : (
    <div class="leaf objectives">
      <h3>Objectives</h3>
      <Items objectives={objectives} />
    </div>
  );
}

/**
 * The list of objectives during play.
 * @param isAskedFor False for the reminder after a load, which must leave the wheel free to select tools.
 */
export function ObjectivesPanel({
  objectives,
  isAskedFor,
}: Props & { readonly isAskedFor: boolean }): JSX.Element | null {
  const [body, isLong] = useScroller<HTMLDivElement>(isAskedFor ? 'always' : 'never');
  return objectives.length === 0 ? null : (
    <div class="leaf objectives">
      <div ref={body} class="scroller">
        <h3>Objectives</h3>
        <Items objectives={objectives} />
      </div>
      {isLong && (
        <footer>
          <ScrollHint />
        </footer>
      )}
    </div>
  );
}

export function ObjectiveNoticeList({ news }: { readonly news: readonly ObjectiveNotice[] }): JSX.Element {
  return (
    <div class="news" role="log" aria-label="News">
      {news.map(({ objective: { key, state, text }, change }) => (
        <div key={`${change} ${key}`} data-state={state}>
          <Box state={state} />
          <p>
            <b>{HEADINGS[change]}</b>{' '}
            <span>
              <LevelText text={text} />
            </span>
          </p>
        </div>
      ))}
    </div>
  );
}
