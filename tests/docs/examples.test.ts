import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkFile } from '../../src/content/check.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { filesOf } from '../play.ts';

const read = (page) => readFileSync(page, 'utf8');
const prose = (page) => read(page).replaceAll(/```.*?```/gs, '');

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((file) => `docs/${file}`),
].filter((file) => file.endsWith('.md'));

/** The blocks that are whole files. One that starts `// name.json` can be named by the others, on any page. */
const EXAMPLES = PAGES.flatMap((page) =>
  [...read(page).matchAll(/```jsonc\n(.*?)```/gs)]
    .map(([, text], index) => ({ text, file: /^\/\/ (\S+\.json)\n/.exec(text)?.[1] ?? `${page}, block ${index + 1}` }))
    .filter(({ text }) => text.includes('"format"')),
);

const files = {
  ...filesOf(Object.fromEntries(EXAMPLES.map(({ file, text }) => [file, text]))),
  resolve: (_from, relative) => relative,
};

function anchorsOf(page) {
  return [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

describe('the examples', () => {
  test.each(EXAMPLES)('$file has no problem', async ({ file }) => {
    expect((await checkFile(files, file)).map(formatProblem)).toEqual([]);
  });

  test.each(EXAMPLES.filter(({ text }) => text.includes('"level"')))('$file passes', async ({ file }) => {
    const { game, failure } = playScenario((await loadScenario(files, file)).value);
    expect(failure?.message).toBeUndefined();
    expect([...game.record.warnings]).toEqual([]);
  });
});

test.each(PAGES)('every relative link in %s leads somewhere', (page) => {
  const links = [...prose(page).matchAll(/\]\((?!\w+:)([^)]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path === '' ? page : join(dirname(page), path);
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test.each(PAGES)('every source file that %s names exists', (page) => {
  const paths = [...prose(page).matchAll(/`((?:src|tests|assets)\/[\w./-]*)`/g)].map(([, path]) => path);
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});
