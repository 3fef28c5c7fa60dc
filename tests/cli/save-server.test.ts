import { once } from 'node:events';
import { mkdirSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { DiskFirstStore } from '../../src/app/saves/disk-first-store.ts';
import { ServerStore } from '../../src/app/saves/server-store.ts';
import { gameServer } from '../../src/cli/serve/play.ts';
import { SHELF_ROUTES } from '../../src/content/local-server-protocol.ts';
import { MemoryStore } from '../app/save-harness.ts';
import { folderWith, removeFolders } from './folders.ts';

const servers = [];
let root: string;
const at = (path) => join(root, path);
const bytes = (text) => new TextEncoder().encode(text);
const contents = async (shelf) =>
  Object.fromEntries((await shelf.entries()).map(([key, kept]) => [key, new TextDecoder().decode(kept)]));

/** Starts the server of `play` on a new port, with the save stores that a page would create for it. */
async function startPlay(browser = new MemoryStore(), level = at('mod/level.json')) {
  const server = createServer(gameServer(at('site'), level, [])).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  const { port } = server.address();
  const address = `http://127.0.0.1:${port}/`;
  const [disk, records] = [SHELF_ROUTES.saves, SHELF_ROUTES.records].map((route) => new ServerStore(address + route));
  return { server, port, address, disk, browser, shelf: new DiskFirstStore(disk, browser, records) };
}

beforeEach(() => {
  root = folderWith({
    'site/index.html': '<head></head>',
    'mod/level.json': '',
    'two/level.json': '',
    secret: 'secret',
  });
  vi.stubEnv('LAMPBLACK_DATA', at('data'));
  // A browser adds this header itself.
  const send = fetch;
  vi.stubGlobal('fetch', (url, options) => send(url, { ...options, headers: { origin: new URL(url).origin } }));
});

afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  removeFolders();
});

describe('saves under play', () => {
  it('are the same on every port, and follow what another port writes and deletes', async () => {
    const [first, second] = [await startPlay(), await startPlay()];
    await first.shelf.set('quick a', bytes('one'));
    expect(await contents(second.shelf)).toEqual({ 'quick a': 'one' });
    await first.shelf.set('quick a', bytes('two'));
    expect(await second.shelf.get('quick a')).toEqual(bytes('two'));
    await second.shelf.del('quick a');
    expect(await contents(first.shelf)).toEqual({});
    expect(first.browser.kept.size).toBe(0);
  });

  it('take any name, as a plain file in their folder that every system allows', async () => {
    const { disk } = await startPlay();
    const keys = [
      'Yard',
      'yard',
      '../../up',
      'a\\b',
      'CON',
      '.x.',
      'at 1:05?*',
      '100%41',
      'a\0\u0085b',
      '鍵'.repeat(72),
    ];
    for (const key of keys) await disk.set(key, bytes(key));
    expect(await contents(disk)).toEqual(Object.fromEntries(keys.map((key) => [key, key])));
    const names = readdirSync(at('data/saves'));
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(keys.length);
    for (const name of names) expect(name).toMatch(/^[^\p{Cc}<>:"/\\|?*.]+\.lampsave$/u);
    await expect(disk.set('x'.repeat(300), bytes(''))).rejects.toThrow('the name is too long');
  });

  it('leave out other files, and never follow a link', async () => {
    const { disk } = await startPlay();
    await disk.set('linked', bytes(''));
    const file = at(`data/saves/${readdirSync(at('data/saves'))[0]}`);
    rmSync(file);
    symlinkSync(at('secret'), file);
    writeFileSync(at('data/saves/notes 100%.txt'), '');
    expect(await contents(disk)).toEqual({});
    await expect(disk.get('linked')).rejects.toThrow('outside');
    await expect(disk.set('linked', bytes('new'))).rejects.toThrow('not a regular file');
    expect(readFileSync(at('secret'), 'utf8')).toBe('secret');
  });

  it.each([
    ['PUT', 'another site', () => ({ origin: 'http://example.test' })],
    ['DELETE', 'another site', () => ({ origin: 'http://example.test' })],
    ['PUT', 'another port', () => ({ origin: 'http://127.0.0.1:1' })],
    ['DELETE', 'no page', () => ({})],
    ['GET', 'a foreign host name', () => ({ host: 'example.test' })],
    ['PUT', 'its page, past the limit', (origin) => ({ origin, 'content-length': 1e9 })],
  ])('refuse a %s from %s', async (method, _, headersFor) => {
    const { disk, port } = await startPlay();
    await disk.set('quick', bytes('kept'));
    const headers = headersFor(`http://127.0.0.1:${port}`);
    const sent = request({ host: '127.0.0.1', port, method, path: `/${SHELF_ROUTES.saves}?key=quick`, headers }).end();
    expect((await once(sent, 'response'))[0].resume().statusCode).toBe(403);
    expect(await contents(disk)).toEqual({ quick: 'kept' });
  });

  it("are filed by the mod's folder or zip, and not by the port", async () => {
    const zip = (text) => ({ main: 'level.json', files: new Map([['level.json', bytes(text)]]) });
    const sources = [];
    for (const level of [at('mod/level.json'), at('mod/level.json'), at('two/level.json'), zip('a'), zip('b')]) {
      const page = await fetch((await startPlay(undefined, level)).address);
      sources.push(/"source":"(\w+)"/.exec(await page.text())[1]);
    }
    expect(sources.map((source) => sources.indexOf(source))).toEqual([0, 0, 2, 3, 4]);
  });
});

describe("saves in the browser's storage", () => {
  it('are copied to disk once, beside one of the same name, and stay deleted', async () => {
    const other = await startPlay();
    await other.shelf.set('named Yard', bytes('disk'));
    const browser = new MemoryStore();
    browser.kept.set('named Yard', bytes('browser')).set('quick', bytes('old'));
    const { shelf } = await startPlay(browser);
    const all = { 'named Yard': 'disk', 'named Yard (2)': 'browser', quick: 'old' };
    expect(await Promise.all([contents(shelf), contents(shelf)])).toEqual([all, all]);
    expect(await contents(other.shelf)).toEqual(all);
    expect(await contents(browser)).toEqual({ 'named Yard': 'browser', quick: 'old' });

    await other.shelf.del('quick');
    expect(await contents((await startPlay(browser)).shelf)).not.toHaveProperty('quick');
  });

  it('take over when the server has stopped, and reach the disk when it runs again', async () => {
    const { server, shelf, browser } = await startPlay();
    await shelf.set('named Before', bytes('before'));
    server.close().closeAllConnections();
    await shelf.set('named After', bytes('after'));
    const all = { 'named Before': 'before', 'named After': 'after' };
    expect(await contents(shelf)).toEqual(all);
    expect(shelf.warning).toBe('New saves stay in this browser for now. lampblack play does not answer.');
    await contents((await startPlay(browser)).shelf);
    expect(await contents((await startPlay()).shelf)).toEqual(all);
  });

  it('take over when the folder cannot be made', async () => {
    mkdirSync(at('data'));
    writeFileSync(at('data/saves'), 'in the way');
    const { shelf } = await startPlay();
    await shelf.set('quick a', bytes('one'));
    expect(await contents(shelf)).toEqual({ 'quick a': 'one' });
    expect(shelf.warning).toContain('cannot use its folder of saves');
    await shelf.del('quick a');
    expect(await contents(shelf)).toEqual({});
  });

  it('are not needed: with storage denied, the disk serves alone', async () => {
    const { shelf, browser } = await startPlay();
    browser.refusal = { name: 'SecurityError', reads: true };
    await shelf.set('quick a', bytes('one'));
    expect(await contents(shelf)).toEqual({ 'quick a': 'one' });
    await shelf.del('quick a');
    expect([await contents(shelf), shelf.warning]).toEqual([{}, undefined]);
  });
});
