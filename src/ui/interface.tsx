import { render, type JSX } from 'preact';
import './theme.css';
import { Hud } from './hud/hud.tsx';
import { Ending, Loading, Paused, Ready, Title } from './screens/pages.tsx';
import type { Actions, Screen } from './screens/screen.ts';
import './screens/screens.css';
import { Failure, Problems } from './screens/trouble.tsx';
import { Notebook } from './screens/notebook.tsx';

function pageFor(screen: Screen, actions: Actions): JSX.Element | null {
  switch (screen.kind) {
    case 'loading':
      return <Loading />;
    case 'title':
      return <Title {...screen} actions={actions} />;
    case 'ready':
      return <Ready {...screen} actions={actions} />;
    case 'paused':
      return <Paused {...screen} actions={actions} />;
    case 'notebook':
      return <Notebook {...screen} actions={actions} />;
    case 'playing':
      return screen.reading ? <Hud reading={screen.reading} /> : null;
    case 'won':
    case 'lost':
      return <Ending {...screen} actions={actions} />;
    case 'problems':
      return <Problems {...screen} actions={actions} />;
    case 'failure':
      return <Failure {...screen} actions={actions} />;
  }
}

/** Cheap enough to call every frame. Text from a level only ever becomes text nodes. */
export function showScreen(root: HTMLElement, screen: Screen, actions: Actions): void {
  render(pageFor(screen, actions), root);
}
