import { loadBundle } from '../content/level/bundle.ts';
import { FILE_FORMAT } from '../content/level/parts.ts';
import { installPlugin } from '../plugin/install.ts';
import { EDITOR_KEY } from '../ui/input/actions.ts';
import { showNotice } from '../ui/notice.tsx';
import { acceptDrops } from './mods/drop-target.ts';
import { LevelLoader } from './mods/level-loader.ts';
import { localServer, watchServedFiles } from './mods/local-server.ts';
import { Origins } from './mods/origins.ts';
import { servedOrigin } from './mods/served-origin.ts';
import { readPageAddress } from './page/address.ts';
import { findPage } from './page/page.ts';
import { isTouchOnly, openSettings } from './page/preferences.ts';
import { watchUncaught } from './page/uncaught.ts';
import { App } from './screens/app.ts';
import { EditorSwitch } from './screens/editor-switch.ts';

const INTERNAL_ERROR = 'Something went wrong inside the game.';
const SERVER_LOST = 'The server has stopped. Hot reload and saving to disk go on when it is started again.';

const page = findPage();
const address = readPageAddress();
const origins = new Origins(servedOrigin(address.path), address.levelId);
const editor = new EditorSwitch(page, origins);
const app = new App(page, address, editor, () => void edit());
const loader = new LevelLoader(page, app, editor, origins, address.files, address.file);

/** Opens the editor. It needs a session's view, so an empty level is opened first if the real one is broken or missing. */
async function edit(): Promise<void> {
  const { stock } = address.files;
  const running = app.runningMission;
  const empty = { main: '', files: new Map([['', new TextEncoder().encode(JSON.stringify({ format: FILE_FORMAT }))]]) };
  const placeholder = running ? undefined : (await loadBundle(empty, stock)).value;
  if (placeholder) {
    origins.add(placeholder, origins.served);
    await app.open(placeholder);
  }
  loader.clearProblems();
  if (app.screens) await editor.open(app.screens);
}

async function boot(): Promise<void> {
  openSettings();
  if (isTouchOnly()) await new Promise<void>((goOn) => app.show({ kind: 'touch', goOn }));
  await app.showLoading('reading');
  for (const plugin of localServer?.plugins ?? []) await installPlugin(plugin);
  const loaded = loader.load();
  addEventListener('keydown', (event) => {
    if (event.code !== EDITOR_KEY || event.repeat || editor.isOpen || app.failed) return;
    event.preventDefault();
    void loaded.then(edit);
  });
  acceptDrops(page.drop, (files) => !app.failed && loader.drop(files));
  // After a fatal error only a fresh page can run, and the edit may have fixed the cause.
  const onChange = (): void => (app.failed ? location.reload() : void loader.load());
  if (localServer)
    watchServedFiles(localServer, onChange, () => showNotice(page.notice, { text: SERVER_LOST, bad: true }));
  await loaded;
  if (address.edit) await edit();
}

const fail = (error: unknown): void => app.fail(INTERNAL_ERROR, error);
watchUncaught(fail);
page.interface.replaceChildren();
boot().catch(fail);
