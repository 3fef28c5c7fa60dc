import { render, type JSX } from 'preact';
import './theme.css';
import { Hud } from './hud/hud.tsx';
import { Rewinding } from './hud/rewinding.tsx';
import type { Holder } from './input/key-words.ts';
import { Ending } from './screens/ending.tsx';
import { Loading } from './screens/loading.tsx';
import { Notebook } from './screens/notebook.tsx';
import { Paused, Ready, Title } from './screens/pages.tsx';
import { Prompt } from './screens/prompt.tsx';
import { Saves } from './screens/saves.tsx';
import type { Actions, BareActions, BareScreen, Screen } from './screens/screen.ts';
import './screens/screens.css';
import './screens/menu.css';
import './screens/spread.css';
import './screens/ending.css';
import './screens/loading.css';
import './screens/trouble.css';
import { Failure, Problems, TouchAlone } from './screens/trouble.tsx';
import { Greeting } from './settings/greeting.tsx';
import { SettingsPage } from './settings/settings-page.tsx';
import { Reader } from './worded.tsx';

function barePageFor(screen: BareScreen, actions: BareActions): JSX.Element | null {
  switch (screen.kind) {
    case 'blank':
      return null;
    case 'loading':
      return <Loading {...screen} />;
    case 'touch':
      return <TouchAlone {...screen} />;
    case 'problems':
      return <Problems {...screen} actions={actions} />;
    case 'failure':
      return <Failure {...screen} actions={actions} />;
  }
}

function pageFor(screen: Screen, actions: Actions): JSX.Element | null {
  switch (screen.kind) {
    case 'title':
      return <Title {...screen} actions={actions} />;
    case 'ready':
      return <Ready {...screen} actions={actions} />;
    case 'paused':
      return <Paused {...screen} actions={actions} />;
    case 'notebook':
      return <Notebook {...screen} actions={actions} />;
    case 'settings':
      return <SettingsPage close={actions.closeSettings} />;
    case 'greeting':
      return <Greeting close={actions.closeSettings} />;
    case 'saves':
      return <Saves {...screen} />;
    case 'prompt':
      return <Prompt {...screen} />;
    case 'playing':
      return (
        <>
          {screen.rewind && <Rewinding {...screen.rewind} />}
          {screen.reading && <Hud state={screen.reading} />}
        </>
      );
    case 'won':
    case 'lost':
      return <Ending {...screen} actions={actions} />;
    default:
      return barePageFor(screen, actions);
  }
}

/** Renders a screen. It is cheap enough to call every frame. Text from a level only ever becomes text nodes. */
export function showScreen(root: HTMLElement, screen: Screen, actions: Actions, toolOwner: Holder): void {
  render(<Reader value={toolOwner}>{pageFor(screen, actions)}</Reader>, root);
}

export function showBareScreen(root: HTMLElement, screen: BareScreen, actions: BareActions): void {
  render(barePageFor(screen, actions), root);
}
