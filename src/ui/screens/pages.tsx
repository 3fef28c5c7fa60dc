import type { ComponentChildren, JSX } from 'preact';
import type { ObjectiveStatus } from '../../rules/events/objectives.ts';
import { DIFFICULTIES } from '../../rules/globals.ts';
import { useFullscreen } from '../fullscreen.ts';
import { EDITOR_KEY } from '../input/actions.ts';
import { keyName } from '../input/bindings.ts';
import { LevelText } from '../level-text.tsx';
import { ObjectiveList } from '../story/objective-list.tsx';
import { Divider } from './divider.tsx';
import { KeyList } from './key-list.tsx';
import { Menu, type Choice } from './menu.tsx';
import type { Briefing, MenuActions, StartOptions } from './screen.ts';
import { describeSave } from './wording.ts';

interface MissionProps {
  readonly mission: Briefing;
  readonly objectives: readonly ObjectiveStatus[];
  readonly actions: MenuActions;
}

function difficultyChoice({ difficulty, rewindSeconds, actions }: MissionProps & StartOptions): Choice {
  const next = DIFFICULTIES[(DIFFICULTIES.indexOf(difficulty) + 1) % DIFFICULTIES.length];
  const aside = rewindSeconds > 0 ? `rewind up to ${rewindSeconds} s` : 'no rewind';
  return { text: `Difficulty: ${difficulty}`, aside, choose: () => actions.setDifficulty(next) };
}

function continueChoices({ newest, actions }: MissionProps & StartOptions): Choice[] {
  return newest ? [{ text: 'Continue', aside: describeSave(newest), choose: () => actions.load(newest.slot) }] : [];
}

function useFullscreenChoices(): Choice[] {
  const fullscreen = useFullscreen();
  if (!fullscreen) return [];
  const aside = fullscreen.isRefused ? 'needs a click or a key' : undefined;
  return [{ text: fullscreen.isOn ? 'Leave fullscreen' : 'Fullscreen', aside, choose: fullscreen.toggle }];
}

/**
 * The layout of the main menus: text on the left, objectives and controls on the right, and the level visible between
 * them.
 */
function Spread(props: {
  label: string;
  objectives: readonly ObjectiveStatus[];
  onClick?: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="screen spread" aria-label={props.label} onClick={props.onClick}>
      <div class="words">{props.children}</div>
      <div class="margin">
        <ObjectiveList objectives={props.objectives} />
        <KeyList />
      </div>
    </section>
  );
}

function About({ mission }: Pick<MissionProps, 'mission'>): JSX.Element {
  return (
    <p class="briefing">
      <LevelText text={mission.about} />
    </p>
  );
}

export function Title(props: MissionProps & StartOptions): JSX.Element {
  const { mission, actions } = props;
  return (
    <Spread label="Title" objectives={props.objectives}>
      <h1 class="masthead">Lampblack</h1>
      <Divider />
      <h2>{mission.name}</h2>
      <About mission={mission} />
      <Menu
        choices={[
          ...continueChoices(props),
          { text: 'Begin', aside: props.win, choose: actions.play },
          ...props.otherLevels.map(({ level, name, aside }) => ({
            text: name,
            aside,
            choose: () => actions.toLevel(level),
          })),
          difficultyChoice(props),
          { text: 'Saves', choose: actions.openSaves },
          { text: 'Settings', choose: actions.openSettings },
          ...useFullscreenChoices(),
        ]}
      />
    </Spread>
  );
}

/** The briefing screen, shown before a level that the URL names. A click anywhere starts the level. */
export function BriefingScreen(props: MissionProps & StartOptions): JSX.Element {
  const { mission, actions } = props;
  return (
    <Spread label="Briefing" objectives={props.objectives} onClick={actions.play}>
      <h1>{mission.name || 'Lampblack'}</h1>
      <Divider />
      <About mission={mission} />
      <Menu
        choices={[
          { text: 'Click to begin', aside: props.win, choose: actions.play },
          difficultyChoice(props),
          ...continueChoices(props),
          { text: 'Settings', choose: actions.openSettings },
          ...useFullscreenChoices(),
        ]}
      />
    </Spread>
  );
}

export function Paused({ mission, objectives, actions }: MissionProps): JSX.Element {
  return (
    <Spread label="Paused" objectives={objectives} onClick={actions.play}>
      <h1>Paused</h1>
      <Divider />
      <h2>{mission.name}</h2>
      <About mission={mission} />
      <Menu
        choices={[
          { text: 'Resume', choose: actions.play },
          { text: 'Saves', choose: actions.openSaves },
          { text: 'Settings', choose: actions.openSettings },
          ...useFullscreenChoices(),
          { text: 'Edit the level', aside: keyName(EDITOR_KEY), choose: actions.edit },
          { text: 'Export a recording', aside: 'for a bug report', choose: actions.exportRecording },
          { text: 'Start again', choose: actions.playAgain },
          { text: 'Back to the title', choose: actions.toTitle },
        ]}
      />
    </Spread>
  );
}
