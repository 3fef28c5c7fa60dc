import { loadBundle } from '../content/level/bundle.ts';
import { FORMAT } from '../content/level/parts.ts';
import { installPlugin } from '../plugin/install.ts';
import { EDITOR_KEY } from '../ui/input/actions.ts';
import { showNotice } from '../ui/notice.tsx';
import { acceptDrops } from './mods/drop-target.ts';
import { LevelLoader } from './mods/level-loader.ts';
import { Origins } from './mods/origins.ts';
import { servedOrigin } from './mods/served-origin.ts';
import { followChanges, workbench } from './mods/workbench.ts';
import { readAddress } from './page/address.ts';
import { findPage } from './page/page.ts';
import { hasTouchAlone, openSettings } from './page/preferences.ts';
import { watchUncaught } from './page/uncaught.ts';
import { App } from './screens/app.ts';
import { EditorSwitch } from './screens/editor-switch.ts';

const BROKE = 'Something went wrong inside the game.';
const SERVER_LOST = 'The server has stopped. Hot reload and saving to disk go on when it is started again.';

const page = findPage();
const address = readAddress();
const origins = new Origins(servedOrigin(address.path), address.levelId);
const editor = new EditorSwitch(page, origins);
const theatre = new App(page, address, editor, () => void edit());
const loader = new LevelLoader(page, theatre, editor, origins, address.files, address.file);

/** A level that cannot be played, or is not there yet, can still be edited: an empty one lends the editor its view. */
async function edit(): Promise<void> {
  const { stock } = address.files;
  const running = theatre.running();
  const empty = { main: '', files: new Map([['', new TextEncoder().encode(JSON.stringify({ format: FORMAT }))]]) };
  const standIn = running ? undefined : (await loadBundle(empty, stock)).value;
  if (standIn) {
    origins.add(standIn, origins.served);
    await theatre.open(standIn);
  }
  loader.clearProblems();
  if (theatre.flow) await editor.open(theatre.flow);
}

async function boot(): Promise<void> {
  openSettings();
  if (hasTouchAlone()) await new Promise<void>((goOn) => theatre.show({ kind: 'touch', goOn }));
  await theatre.showStage('reading');
  for (const plugin of workbench?.plugins ?? []) await installPlugin(plugin);
  const loaded = loader.load();
  addEventListener('keydown', (event) => {
    if (event.code !== EDITOR_KEY || event.repeat || editor.isOpen || theatre.failed) return;
    event.preventDefault();
    void loaded.then(edit);
  });
  acceptDrops(page.drop, (files) => !theatre.failed && loader.drop(files));
  // An edit may be what mends a failure, and after one only a new page can run.
  const onChange = (): void => (theatre.failed ? location.reload() : void loader.load());
  if (workbench) followChanges(workbench, onChange, () => showNotice(page.notice, { text: SERVER_LOST, bad: true }));
  await loaded;
  if (address.edit) await edit();
}

const fail = (error: unknown): void => theatre.fail(BROKE, error);
watchUncaught(fail);
page.interface.replaceChildren();
boot().catch(fail);
