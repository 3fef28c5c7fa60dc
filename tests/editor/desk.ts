import { Model } from '../../src/content/edit/model.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { Desk } from '../../src/tools/editor/desk/desk.ts';
import { folderOrigin } from './project.ts';

/** The editor's files and model, over a disk that is an object of texts or bytes by path. */
export async function deskOver(files, main = 'level.json') {
  const origin = folderOrigin(files, main);
  const desk = new Desk(origin);
  const bench = {
    desk,
    model: undefined,
    errors: [],
    text: (file = main) => desk.draft.texts.get(file),
    save: () => desk.save(origin.write),
    async rebuild() {
      const { partial, problems } = await desk.load();
      bench.model = partial && new Model(partial);
      bench.errors = problems.filter(({ severity }) => severity === 'error').map(formatProblem);
    },
    /** Takes edits, or what `add`, `rename` and `duplicate` give. */
    async edit(plan) {
      const planned = plan(bench.model);
      desk.draft.edit('test', planned.edits ?? planned);
      await bench.rebuild();
    },
  };
  await desk.open();
  await bench.rebuild();
  return bench;
}

export const entity = (key) => ({ set: 'entities', key });
