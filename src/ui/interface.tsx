import { render, type JSX } from 'preact';
import { HudView } from './hud/hud.tsx';
import { RewindIndicator } from './hud/rewind-indicator.tsx';
import type { ToolOwner } from './input/key-placeholders.ts';
import { ToolOwnerContext } from './level-text.tsx';
import { ConfirmDialog } from './screens/confirm-dialog.tsx';
import { Ending } from './screens/ending.tsx';
import { FailureScreen, ProblemsScreen, TouchOnlyScreen } from './screens/error-screens.tsx';
import { Loading } from './screens/loading.tsx';
import { Notebook } from './screens/notebook.tsx';
import { BriefingScreen, Paused, Title } from './screens/pages.tsx';
import { Saves } from './screens/saves.tsx';
import type { BareActions, BareScreen, MenuActions, Screen } from './screens/screen.ts';
import { BrightnessScreen } from './settings/brightness-screen.tsx';
import { SettingsPage } from './settings/settings-page.tsx';
import './theme.css';
import './screens/screens.css';
import './screens/menu.css';
import './screens/spread.css';
import './screens/ending.css';
import './screens/loading.css';
import './screens/error-screens.css';

function barePageFor(screen: BareScreen, actions: BareActions): JSX.Element | null {
  switch (screen.kind) {
    case 'blank':
      return null;
    case 'loading':
      return <Loading {...screen} />;
    case 'touch':
      return <TouchOnlyScreen {...screen} />;
    case 'problems':
      return <ProblemsScreen {...screen} actions={actions} />;
    case 'failure':
      return <FailureScreen {...screen} actions={actions} />;
  }
}

function pageFor(screen: Screen, actions: MenuActions): JSX.Element | null {
  switch (screen.kind) {
    case 'title':
      return <Title {...screen} actions={actions} />;
    case 'ready':
      return <BriefingScreen {...screen} actions={actions} />;
    case 'paused':
      return <Paused {...screen} actions={actions} />;
    case 'notebook':
      return <Notebook {...screen} actions={actions} />;
    case 'settings':
      return <SettingsPage close={actions.closeSettings} />;
    case 'greeting':
      return <BrightnessScreen close={actions.closeSettings} />;
    case 'saves':
      return <Saves {...screen} />;
    case 'prompt':
      return <ConfirmDialog {...screen} />;
    case 'playing':
      return (
        <>
          {screen.rewind && <RewindIndicator {...screen.rewind} />}
          {screen.hud && <HudView state={screen.hud} />}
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
export function showScreen(root: HTMLElement, screen: Screen, actions: MenuActions, toolOwner: ToolOwner): void {
  render(<ToolOwnerContext value={toolOwner}>{pageFor(screen, actions)}</ToolOwnerContext>, root);
}

export function showBareScreen(root: HTMLElement, screen: BareScreen, actions: BareActions): void {
  render(barePageFor(screen, actions), root);
}
