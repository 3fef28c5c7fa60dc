import type { ComponentChildren, JSX } from 'preact';
import { KeyList } from './key-list.tsx';
import { Menu } from './menu.tsx';
import type { Actions, Briefing, Screen } from './screen.ts';

interface MissionProps {
  readonly mission: Briefing;
  readonly actions: Actions;
}

function Rule(): JSX.Element {
  return (
    <svg class="rule" viewBox="0 -5 240 10" aria-hidden="true">
      <path d="M0 0L106-.7V.7ZM240 0L134-.7V.7ZM120-4.5L125 0 120 4.5 115 0ZM110-1.6L111.6 0 110 1.6 108.4 0ZM130-1.6L131.6 0 130 1.6 128.4 0Z" />
    </svg>
  );
}

/** Words on the left, the controls on the right, and the level between them. */
function Spread(props: { label: string; onClick?: () => void; children: ComponentChildren }): JSX.Element {
  return (
    <section class="screen spread" aria-label={props.label} onClick={props.onClick}>
      <div class="words">{props.children}</div>
      <KeyList />
    </section>
  );
}

export function Loading(): JSX.Element {
  return (
    <section class="screen middle opaque" aria-label="Loading" aria-busy="true">
      <div>
        <div class="flame" />
        <h1>Lampblack</h1>
        <p class="aside">Lighting the lamps…</p>
      </div>
    </section>
  );
}

export function Title({ mission, actions }: MissionProps): JSX.Element {
  return (
    <Spread label="Title">
      <h1 class="masthead">Lampblack</h1>
      <Rule />
      <h2>{mission.name}</h2>
      <p class="briefing">{mission.about}</p>
      <Menu
        choices={[
          { text: 'Begin', choose: actions.play },
          { text: 'Visit the workshop', choose: actions.toWorkshop },
        ]}
      />
    </Spread>
  );
}

/** Stands before a level that the address named. A click anywhere starts it. */
export function Ready({ mission, actions }: MissionProps): JSX.Element {
  return (
    <Spread label="Briefing" onClick={actions.play}>
      <h1>{mission.name || 'Lampblack'}</h1>
      <Rule />
      <p class="briefing">{mission.about}</p>
      <Menu choices={[{ text: 'Click to begin', choose: actions.play }]} />
    </Spread>
  );
}

export function Paused({ mission, actions }: MissionProps): JSX.Element {
  return (
    <Spread label="Paused" onClick={actions.play}>
      <h1>Paused</h1>
      <Rule />
      <h2>{mission.name}</h2>
      <p class="briefing">{mission.about}</p>
      <Menu
        choices={[
          { text: 'Resume', choose: actions.play },
          { text: 'Start again', choose: actions.playAgain },
          { text: 'Back to the title', choose: actions.toTitle },
        ]}
      />
    </Spread>
  );
}

const VERDICTS = {
  won: { heading: 'The job is done', aside: 'By morning they will know. By then you will be far away.' },
  lost: { heading: 'The job has failed', aside: 'There will be other nights.' },
};

export function Ending(props: Extract<Screen, { kind: 'won' | 'lost' }> & MissionProps): JSX.Element {
  const { kind, mission, loot, seconds, actions } = props;
  const { heading, aside } = VERDICTS[kind];
  return (
    <section class={`screen middle ${kind}`} aria-label={kind === 'won' ? 'Won' : 'Lost'}>
      <div>
        <h2>{mission.name}</h2>
        <h1>{heading}</h1>
        <p class="aside">{aside}</p>
        <Rule />
        <dl class="tally">
          <dt>Loot</dt>
          <dd>{loot}</dd>
          <dt>Time</dt>
          <dd>{`${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`}</dd>
        </dl>
        <Menu
          choices={[
            { text: 'Play again', choose: actions.playAgain },
            { text: 'Back to the title', choose: actions.toTitle },
          ]}
        />
      </div>
    </section>
  );
}
