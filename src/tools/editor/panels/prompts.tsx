// Prompts about unsaved work, which are shown over the level until the modder answers them.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Project } from '../project/project.ts';
import type { OrphanedBackup } from '../project/recovery.ts';
import type { Workspace } from '../workspace.ts';

function Prompt({ text, children }: { text: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="pane work-prompt" role="alert">
      <p>{text}</p>
      <div class="chips">{children}</div>
    </div>
  );
}

function Choice({ text, title, act }: { text: string; title?: string; act: () => unknown }): JSX.Element {
  return (
    <button type="button" title={title} onClick={() => void act()}>
      {text}
    </button>
  );
}

function OrphanedBackupPrompt({ project, orphan }: { project: Project; orphan: OrphanedBackup }): JSX.Element | null {
  const [state, setState] = useState<'asking' | 'confirming' | 'dismissed'>('asking');
  const { files, changedAt, isOfOtherVersion } = orphan;
  const source = isOfOtherVersion ? 'on another version of this level' : 'from another tab';
  const time = changedAt > 0 ? `, last changed ${new Date(changedAt).toLocaleString()}` : '';
  if (state === 'dismissed') return null;
  return (
    <Prompt text={`The browser has unsaved work ${source}, in ${[...files.keys()].join(', ')}${time}.`}>
      <Choice text="Open it" title="Your present work is kept too" act={() => project.restore(orphan)} />
      <Choice text="Later" act={() => setState('dismissed')} />
      {state === 'asking' ? (
        <Choice text="Discard it" act={() => setState('confirming')} />
      ) : (
        <>
          <span>This cannot be undone.</span>
          <Choice text="Discard it for good" act={() => project.discard(orphan)} />
        </>
      )}
    </Prompt>
  );
}

export function Prompts({ workspace: { project, host } }: { readonly workspace: Workspace }): JSX.Element {
  const { workingCopy, recovery, saveFailure } = project;
  const download = <Choice text="Download mine" act={() => project.download()} />;
  return (
    <div class="work-prompts">
      {workingCopy.conflicts.map((file) => (
        <Prompt key={file} text={`${file} has changed on disk, and you have unsaved work in it.`}>
          <Choice text="Take the file on disk" title="This can be undone" act={() => project.revert([file])} />
          {download}
          <Choice text={host.origin.write ? 'Overwrite it with mine' : 'Keep mine'} act={() => project.save([file])} />
        </Prompt>
      ))}
      {workingCopy.unreadable.map((file) => (
        <Prompt
          key={file}
          text={`${file} on disk is not UTF-8, so the editor will not write over it. Save it again with the encoding UTF-8.`}
        >
          {download}
        </Prompt>
      ))}
      {saveFailure && workingCopy.unsaved.size > 0 && (
        <Prompt text={`Your work is not saved: ${saveFailure}`}>{download}</Prompt>
      )}
      {recovery.orphans.map((orphan) => (
        <OrphanedBackupPrompt key={orphan.id} project={project} orphan={orphan} />
      ))}
    </div>
  );
}
