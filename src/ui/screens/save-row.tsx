import { base64 } from '@scure/base';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { SaveActions, SaveCard } from './screen.ts';
import { describeSave } from './wording.ts';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Picture({ picture }: SaveCard): JSX.Element {
  return picture ? <img alt="" src={`data:image/jpeg;base64,${base64.encode(picture)}`} /> : <div class="blank" />;
}

/** One row of the list of saves, with its buttons. Delete asks for confirmation, with the focus on Keep. */
export function SaveRow({ card, actions }: { card: SaveCard; actions: SaveActions }): JSX.Element {
  const { slot, title, savedAt, error } = card;
  const [isConfirming, setConfirming] = useState<boolean>();
  const buttons = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isConfirming !== undefined) buttons.current?.querySelector<HTMLElement>('button:last-child')?.focus();
  }, [isConfirming]);
  const when = new Date(savedAt);
  return (
    <li aria-label={title} data-row>
      <Picture {...card} />
      <div class="about">
        <h3>{title}</h3>
        {error ? <p class="fault">{error}</p> : <p>{describeSave(card)}</p>}
        {when.getTime() > 0 && <p class="aside">{DATE.format(when)}</p>}
      </div>
      <div class="menu" ref={buttons}>
        {isConfirming ? (
          <>
            <button key="yes" type="button" class="grave" onClick={() => actions.remove(slot)}>
              Delete for good
            </button>
            <button key="no" type="button" onClick={() => setConfirming(false)}>
              Keep
            </button>
          </>
        ) : (
          <>
            {!error && (
              <button key="load" type="button" onClick={() => actions.load(slot)}>
                Load
              </button>
            )}
            <button key="export" type="button" onClick={() => actions.exportSlot(slot)}>
              Export
            </button>
            <button key="delete" type="button" onClick={() => setConfirming(true)}>
              Delete
            </button>
          </>
        )}
      </div>
    </li>
  );
}
