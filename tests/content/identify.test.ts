import { expect, test } from 'vitest';
import { identifyFile } from '../../src/content/identify.ts';

const LEVEL = '{ "format": 1, "name": "A", "rooms": { "hall": {} } }';

test.each([
  ['level', 'a.json', LEVEL],
  ['level', 'a.txt', LEVEL],
  ['level', 'a.json', Buffer.from(`\uFEFF${LEVEL}`, 'utf16le')],
  ['level', 'a.json', LEVEL.replaceAll('"', "'")],
  ['level', 'a.json', LEVEL.replaceAll('"', '”')],
  ['level', 'a.json', LEVEL.replaceAll('"', '')],
  ['level', 'a.json', LEVEL.slice(1)],
  ['level', 'a.json', `\`\`\`json\n${LEVEL}\n\`\`\``],
  ['level', 'a.json', '{ "rooms": {} }'],
  ['level', 'a.json', '{ "rooms": {}, "entities": {}, "author": "me" }'],
  ['level', 'a.json', '{ "fromat": 1, "Rooms": {} }'],
  ['level', 'level.json', ''],
  ['library', 'a.json', '{ "format": 1 }'],
  ['library', 'a.json', '{ "types": {} }'],
  ['library', 'a.json', '{ "$schema": "./lampblack.schema.json", "mine": 1 }'],
  ['scenario', 'a.json', '{ "format": 1, "level": { "rooms": {} } }'],
  ['scenario', 'a.json', '{ "level": "level.json", "steps": [] }'],
  ['unreadable', 'a.json', ''],
  ['unreadable', 'a.json', `[draft: ${LEVEL}`],
  ['unclear', 'a.json', '{ "format": 1, "frames": [] }'],
  ['foreign', 'package.json', '{ "name": "a", "types": "a.d.ts", "files": ["lib"] }'],
  ['foreign', 'package.json', '{ "name": "a", "version": '],
  ['foreign', 'tsconfig.json', '{ "compilerOptions": { "types": {} } }'],
  ['foreign', 'a.json', '{ "$schema": "http://json-schema.org/draft-07/schema#", "properties": { "format": 1 } }'],
  ['foreign', 'a.json', '{ "type": "object", "properties": {} }'],
  ['foreign', 'a.json', '{ "format": "esm" }'],
  ['foreign', 'a.json', '{ "level": "debug" }'],
  ['foreign', 'a.json', '[{ "format": 1, "rooms": {} }]'],
  ['foreign', 'a.json', '{}'],
  ['foreign', 'a.gltf', '{ "asset": { "version": "2.0" }, "materials": [], "images": [] }'],
  ['foreign', 'README.md', `Write ${LEVEL}`],
])('%s: %s holding %s', (kind, path, content) => {
  expect(identifyFile(path, Buffer.from(content))).toBe(kind);
});
