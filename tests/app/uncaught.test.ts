import { expect, test } from 'vitest';
import { errorSourceOf } from '../../src/app/page/uncaught.ts';

const GAME = 'https://games.example/my%20thief/assets/index-B2x.js';
const EXTENSION = 'chrome-extension://abcdef/inpage.js';

test.each([
  ['Chromium', `TypeError: no\n    at Ab.tick (${GAME}:12:345)`, 'game'],
  ['Chromium, in an async frame', `Error: no\n    at async ${GAME}:1:2`, 'game'],
  ['Firefox and Safari', `tick@${GAME}:12:345\n`, 'game'],
  ['a library of the game', 'Error\n    at f (https://games.example/my%20thief/assets/three-9.js:1:2)', 'game'],
  ['the development server', 'Error\n    at f (https://games.example/src/ui/hud.tsx?t=17:1:2)', 'game'],
  ['a folder with brackets', 'Error\n    at f (https://games.example/game%20(1)/a.js:1:2)', 'game'],
  ['a plugin', 'Error\n    at build (data:text/javascript,export%20default:1:2)', 'game'],
  ['a call of the game that an extension wraps', `Error\n    at fetch (${EXTENSION}:1:2)\n    at ${GAME}:3:4`, 'game'],
  ['an extension in Chromium', `Error: wallet\n    at connect (${EXTENSION}:1:2)`, 'foreign'],
  ['an extension in Firefox', 'connect@moz-extension://1-2-3/inpage.js:1:2\n', 'foreign'],
  ['an extension in Safari', 'connect@webkit-masked-url://hidden/:1:2', 'foreign'],
  ['a script put into the page', 'Error\n    at https://games.example/my%20thief/?level=a.js:1:2', 'foreign'],
  ["a host's script", 'Error\n    at https://games.example.net/ads.js:1:2', 'foreign'],
  ['a message that names the game', `Error: ${GAME} is slow\n    at ${EXTENSION}:1:2`, 'foreign'],
  ['evaluated text', 'Error: no\n    at <anonymous>:1:2', 'unknown'],
])('a trace from %s', (_, stack, source) => {
  expect(errorSourceOf({ stack }, GAME)).toBe(source);
});

test.each([undefined, null, 'text', { code: 4001 }, { stack: 7 }])('%j has no trace', (reason) => {
  expect(errorSourceOf(reason, GAME)).toBe('unknown');
});

test("a module that cannot be fetched is the game's failure if it is the game's module", () => {
  const failure = (url) =>
    Object.assign(new TypeError(`Failed to fetch dynamically imported module: ${url}`), { stack: '' });
  expect(errorSourceOf(failure(GAME), GAME)).toBe('game');
  expect(errorSourceOf(failure(EXTENSION), GAME)).toBe('unknown');
});
