import { EditorModel } from '../../src/content/edit/editor-model.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { WorkingCopy } from '../../src/tools/editor/project/working-copy.ts';
import { folderOrigin } from './project.ts';

/** Opens a working copy and its model on a fake disk, which is an object of texts or bytes by path. */
export async function openWorkingCopy(files, main = 'level.json') {
  const origin = folderOrigin(files, main);
  const workingCopy = new WorkingCopy(origin);
  const fixture = {
    workingCopy,
    model: undefined,
    errors: [],
    text: (file = main) => workingCopy.draft.texts.get(file),
    save: () => workingCopy.save(origin.write),
    async rebuild() {
      const { partial, problems } = await workingCopy.load();
      fixture.model = partial && new EditorModel(partial);
      fixture.errors = problems.filter(({ severity }) => severity === 'error').map(formatProblem);
    },
    /** The plan returns edits, or the result of `add`, `rename` or `duplicate`. */
    async edit(plan) {
      const planned = plan(fixture.model);
      workingCopy.draft.edit('test', planned.edits ?? planned);
      await fixture.rebuild();
    },
  };
  await workingCopy.open();
  await fixture.rebuild();
  return fixture;
}

export const entity = (key) => ({ set: 'entities', key });
