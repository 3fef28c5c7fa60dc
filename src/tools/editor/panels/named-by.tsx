import type { JSX } from 'preact';
import { distinct, isSame } from '../../../content/edit/model.ts';
import { mentionsOf } from '../../../content/edit/naming.ts';
import { writerOf } from '../../../content/edit/wiring.ts';
import { Section } from '../forms/folds.tsx';
import { Goto, type SubjectProps } from './parts.tsx';

/** Lists the items whose definitions refer to this one, other than by a link. */
export function NamedBy({ workspace, model, subject }: SubjectProps): JSX.Element | null {
  const mentions = mentionsOf(model, subject).filter(({ path }) => !path.includes('links'));
  const users = distinct(mentions.map(writerOf)).filter((user) => model.definitionOf(user) && !isSame(user, subject));
  if (users.length === 0) return null;
  return (
    <Section title="Named by" count={users.length}>
      <div class="chips">
        {users.map((user) => (
          <Goto key={user.set + user.key} workspace={workspace} subject={user} />
        ))}
      </div>
    </Section>
  );
}
