import type { JSX } from 'preact';
import { distinctItems, isSameItem } from '../../../content/edit/editor-model.ts';
import { referencesTo } from '../../../content/edit/item-edits.ts';
import { itemContaining } from '../../../content/edit/wiring.ts';
import { InspectorSection } from '../forms/collapsible.tsx';
import { SubjectButton, type SubjectProps } from './parts.tsx';

/** Lists the items whose definitions refer to this one, other than by a link. */
export function NamedBy({ workspace, model, subject }: SubjectProps): JSX.Element | null {
  const mentions = referencesTo(model, subject).filter(({ path }) => !path.includes('links'));
  const users = distinctItems(mentions.map(itemContaining)).filter(
    (user) => model.definitionOf(user) && !isSameItem(user, subject),
  );
  if (users.length === 0) return null;
  return (
    <InspectorSection title="Named by" count={users.length}>
      <div class="chips">
        {users.map((user) => (
          <SubjectButton key={user.set + user.key} workspace={workspace} subject={user} />
        ))}
      </div>
    </InspectorSection>
  );
}
