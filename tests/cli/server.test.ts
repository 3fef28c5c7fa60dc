import { once } from 'node:events';
import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findLevel, gameServer, listen } from '../../src/cli/serve/play.ts';
import { folderWith, removeFolders } from './folders.ts';

const root = folderWith({
  'site/index.html': '<head></head>',
  'site/assets/game.js': 'game',
  'mod/level.json': 'level',
  'mod/art/clé #1.png': 'picture',
  'mod/package.json': '{}',
  'mod/page.html': '<script></script>',
  'mod/.git/config': 'secret',
  'mod-other/secret.json': 'secret',
  'secret.json': 'secret',
});
const at = (path) => join(root, path);
const server = createServer(gameServer(at('site'), at('mod/level.json'), ['</script>$&']));

beforeAll(async () => {
  symlinkSync(at('secret.json'), at('mod/link.json'));
  symlinkSync(at('mod-other'), at('mod/linked'));
  symlinkSync(at('mod/level.json'), at('mod/alias.json'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
});

afterAll(() => {
  server.closeAllConnections();
  server.close();
  removeFolders();
});

/** Sends the path as it is written, which `fetch` would tidy first. */
async function ask(path, options = {}, body?) {
  const sent = request({ host: '127.0.0.1', port: server.address().port, path, ...options }).end(body);
  return (await once(sent, 'response'))[0];
}

test.each([
  ['/assets/game.js', 'game'],
  ['/mod/level.json?fresh', 'level'],
  ['/mod/alias.json', 'level'],
  [`/mod/art/${encodeURIComponent('clé #1.png')}`, 'picture'],
])('%s is served', async (path, content) => {
  expect(await text(await ask(path))).toBe(content);
});

test.each([
  ['/mod/../secret.json', 403],
  ['/mod/%2e%2e%2fsecret.json', 403],
  ['/mod/../mod-other/secret.json', 403],
  ['/mod/link.json', 403],
  ['/mod/linked/secret.json', 403],
  ['/mod/.git/config', 403],
  ['/mod/art', 403],
  ['/mod/level.json/more', 404],
  ['/mod/%E0%A4%A', 400],
  ['/mod/level.json%00', 400],
  ['/../secret.json', 404],
  ['/%2e%2e/secret.json', 404],
])('%s is refused with %i', async (path, status) => {
  const response = await ask(path);
  expect(response.statusCode).toBe(status);
  expect(await text(response)).not.toContain('secret');
});

test('the server answers only to its own host names', async () => {
  const statusFor = async (path, host) => (await ask(path, { headers: { host } })).statusCode;
  expect(await statusFor('/mod/level.json', 'localhost:4747')).toBe(200);
  for (const path of ['/', '/assets/game.js', '/mod/level.json', '/changes'])
    expect(await statusFor(path, 'localhost.example')).toBe(403);
  expect((await ask('/mod/level.json', { method: 'DELETE' })).statusCode).toBe(405);
});

const LEVEL = '{ "format": 1 }';

async function put(path, writing, headers = {}) {
  const origin = `http://127.0.0.1:${server.address().port}`;
  const options = { method: 'PUT', headers: { ...(headers.origin !== null && { origin, ...headers }) } };
  return (await ask(path, options, JSON.stringify(writing))).statusCode;
}

test('its own page saves a file, unless that has changed', async () => {
  const second = '\uFEFF{ "format": 1, "name": "é" }\r\n';
  expect(await put('/mod/art/new.json', { text: LEVEL })).toBe(200);
  expect(await put('/mod/art/new.json', { text: second })).toBe(409);
  const race = [second, second].map((text) => put('/mod/art/new.json', { before: LEVEL, text }));
  expect((await Promise.all(race)).toSorted((a, b) => a - b)).toEqual([200, 409]);
  expect(readFileSync(at('mod/art/new.json'), 'utf8')).toBe(second);
  expect(readdirSync(at('mod/art'))).toHaveLength(2);
});

test.each([
  ['another page', '/mod/fresh.json', { origin: 'http://127.0.0.1:1' }],
  ['no page', '/mod/fresh.json', { origin: null }],
  [
    'another name for the machine',
    '/mod/fresh.json',
    { host: 'localhost.example', origin: 'http://localhost.example' },
  ],
  ['the page of a mod that was served here before', '/mod/fresh.json', { 'lampblack-folder': 'another' }],
  ['a path out of the folder', '/mod/%2e%2e%2ffresh.json', {}],
  ['a link out of the folder', '/mod/linked/fresh.json', {}],
  ['a hidden folder', '/mod/.git/fresh.json', {}],
  ['a script', '/mod/fresh.js', {}],
])('nothing is saved for %s', async (_, path, headers) => {
  expect(await put(path, { text: LEVEL }, headers)).toBe(403);
  expect(readdirSync(root, { recursive: true }).filter((file) => file.includes('fresh'))).toEqual([]);
});

test('only a level is saved, and only over a level', async () => {
  expect(await put('/mod/fresh.json', { text: '{}' })).toBe(403);
  expect(await put('/mod/package.json', { before: '{}', text: LEVEL })).toBe(403);
  expect(await put('/mod/link.json', { before: 'secret', text: LEVEL })).toBe(403);
  expect(await put('/mod/fresh.json', { text: 1 })).toBe(400);
  expect([at('mod/package.json'), at('secret.json')].map((file) => readFileSync(file, 'utf8'))).toEqual([
    '{}',
    'secret',
  ]);
});

test('a level is saved into folders that do not exist yet, but never through a link or a file', async () => {
  expect(await put('/mod/new/deeper/level.json', { text: LEVEL })).toBe(200);
  expect(readFileSync(at('mod/new/deeper/level.json'), 'utf8')).toBe(LEVEL);
  expect(await put('/mod/linked/made/level.json', { text: LEVEL })).toBe(403);
  expect(await put('/mod/page.html/made/level.json', { text: LEVEL })).toBe(403);
  expect(readdirSync(at('mod-other'))).toEqual(['secret.json']);
});

test('a file that is not UTF-8 is never written over', async () => {
  const bytes = Buffer.from('{ "format": 1, "name": "Café" }', 'latin1');
  writeFileSync(at('mod/latin.json'), bytes);
  expect(await put('/mod/latin.json', { before: bytes.toString(), text: LEVEL })).toBe(400);
  expect(readFileSync(at('mod/latin.json'))).toEqual(bytes);
});

test("the listing has the folder's own levels and scenarios, and nothing else", async () => {
  const listed = async (path) => JSON.parse(await text(await ask(`${path}?list`))).toSorted();
  for (const path of ['a.json', 'tests/b.jsonc', '.git/c.json', 'node_modules/d.json', 'e.txt', 'f.schema.json']) {
    mkdirSync(dirname(at(`mod/listed/${path}`)), { recursive: true });
    writeFileSync(at(`mod/listed/${path}`), LEVEL);
  }
  writeFileSync(at('mod/listed/package.json'), '{}');
  symlinkSync(at('mod/listed/tests'), at('mod/listed/link'));
  expect(await listed('/mod/listed/')).toEqual(['a.json', 'tests/b.jsonc']);
  expect(await listed('/mod/')).toContain('listed/a.json');
  expect(await listed('/mod/missing/')).toEqual([]);
  for (const path of ['/mod/linked/', '/mod/%2e%2e/', '/mod/.git/'])
    expect((await ask(`${path}?list`)).statusCode).toBe(403);
});

test("a page in a mod's folder is served as data", async () => {
  const { headers } = await ask('/mod/page.html');
  expect(headers).toMatchObject({ 'content-type': 'application/octet-stream', 'x-content-type-options': 'nosniff' });
});

test('the page is told its level and plugins, whatever they hold', async () => {
  const [, json] = /json">(.*?)<\/script>/.exec(await text(await ask('/?edit')));
  expect(JSON.parse(json)).toMatchObject({ level: 'level.json', plugins: ['</script>$&'] });
});

test('a page that reconnects is told which folder is served', async () => {
  const { writable } = JSON.parse(/json">(.*?)<\/script>/.exec(await text(await ask('/')))[1]);
  const [first] = await once(await ask('/changes'), 'data');
  expect(String(first)).toContain(`event: folder\ndata: ${writable}\n\n`);
  expect(await put('/mod/own.json', { text: LEVEL }, { 'lampblack-folder': writable })).toBe(200);
});

test('a requested file is watched through every way of saving it', async () => {
  const file = at('mod/later.json');
  const byRename = () => {
    writeFileSync(`${file}~`, 'new');
    renameSync(`${file}~`, file);
  };
  const events = (await ask('/changes'))[Symbol.asyncIterator]();
  const revisions = new Set([String((await events.next()).value)]);
  expect((await ask('/mod/later.json')).statusCode).toBe(404);
  const saves = [byRename, byRename, () => writeFileSync(file, 'in place'), () => rmSync(file), byRename];
  for (const save of saves) {
    save();
    revisions.add(String((await events.next()).value));
  }
  expect(revisions.size).toBe(saves.length + 1);
});

test('a port that is taken, and a level that is missing, are named in the error', async () => {
  await expect(listen(() => {}, server.address().port)).rejects.toThrow('another program has it');
  expect(findLevel(at('mod'))).toBe(at('mod/level.json'));
  expect(() => findLevel(at('mod/art'))).toThrow('There is no file');
});
