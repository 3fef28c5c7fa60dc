import { Fragment, type ComponentChildren, type JSX } from 'preact';
import type { ObjectiveStatus } from '../../rules/events/objectives.ts';
import { Automap } from '../map/map.tsx';
import { ObjectiveList } from '../story/objective-list.tsx';
import type { DebriefData } from './debrief-data.ts';
import './debrief.css';

interface Props {
  readonly isWon: boolean;
  readonly data: DebriefData;
  readonly objectives: readonly ObjectiveStatus[];
  /** The menu. */
  readonly children: ComponentChildren;
}

function Totals({ totals }: Pick<DebriefData, 'totals'>): JSX.Element {
  return (
    <dl class="totals">
      {totals.map(({ label, value, of }, row) => (
        <Fragment key={row}>
          <dt>{label}</dt>
          <dd>
            {value}
            {of && <small> of {of}</small>}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function TalesPanel({ label, tales, otherwise }: NonNullable<DebriefData['talesPanel']>): JSX.Element {
  return (
    <div class="leaf tales">
      <h3>{label}</h3>
      {tales.length === 0 && <p>{otherwise}</p>}
      <ol aria-label={label}>
        {tales.map(({ text, setting }, index) => (
          <li key={index}>
            {text} <small>{setting}</small>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** The summary at the end of a game. After a loss it has no rating and no map, and only the best tale. */
export function Debrief({ isWon, data, objectives, children }: Props): JSX.Element {
  const { totals, ratings, talesPanel, map } = data;
  const tales = talesPanel?.tales.slice(0, isWon ? undefined : 1) ?? [];
  return (
    <div class={isWon && map ? 'debrief with-map' : 'debrief'}>
      <div class="account">
        {isWon &&
          ratings.map(({ label, title, text }, row) => (
            <p key={row} class="rating">
              {label} <b>{title}</b> <i>{text}</i>
            </p>
          ))}
        <Totals totals={totals} />
      </div>
      {children}
      {isWon && map && <Automap map={map} scenes={tales.map(({ at }) => at)} />}
      <div class="papers" tabIndex={0}>
        {talesPanel && (isWon || tales.length > 0) && <TalesPanel {...talesPanel} tales={tales} />}
        <ObjectiveList objectives={objectives} />
      </div>
    </div>
  );
}
