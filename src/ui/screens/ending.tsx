import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Debrief } from '../debrief/debrief.tsx';
import { keyFor } from '../input/bindings.ts';
import { LevelText } from '../level-text.tsx';
import { Divider } from './divider.tsx';
import { Menu } from './menu.tsx';
import type { MenuActions, Screen } from './screen.ts';

const VERDICTS = {
  won: { heading: 'The job is done', aside: 'By morning they will know. By then you will be far away.' },
  lost: { heading: 'The job has failed', aside: 'There will be other nights.' },
};

export function Ending(
  props: Extract<Screen, { kind: 'won' | 'lost' }> & { readonly actions: MenuActions },
): JSX.Element {
  const { kind, mission, objectives, buildDebrief, canRewind, next, actions } = props;
  const { heading, aside } = VERDICTS[kind];
  const [debrief] = useState(buildDebrief);
  const killer = kind === 'lost' ? debrief.causeOfDeath : undefined;
  const broken = objectives.find(({ state, optional }) => kind === 'lost' && state === 'failed' && !optional);
  return (
    <section class={`screen middle ${kind}`} aria-label={kind === 'won' ? 'Won' : 'Lost'}>
      <div>
        <h2>{mission.name}</h2>
        <h1>{heading}</h1>
        {killer && <p class="broken">{killer}</p>}
        {broken ? (
          <p class="broken">
            Failed: <LevelText text={broken.text} />
          </p>
        ) : (
          !killer && <p class="aside">{aside}</p>
        )}
        <Divider />
        <Debrief isWon={kind === 'won'} data={debrief} objectives={objectives}>
          <Menu
            choices={[
              ...(canRewind ? [{ text: 'Rewind', aside: `or hold ${keyFor('rewind')}`, choose: actions.rewind }] : []),
              ...(next ? [{ text: 'Next mission', aside: next.name, choose: () => actions.toLevel(next.level) }] : []),
              { text: 'Play again', choose: actions.playAgain },
              { text: 'Saves', choose: actions.openSaves },
              { text: 'Back to the title', choose: actions.toTitle },
            ]}
          />
        </Debrief>
      </div>
    </section>
  );
}
