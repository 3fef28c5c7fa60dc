import type { ComponentChildren, JSX } from 'preact';
import type { Entity } from '../../../ecs/index.ts';
import type { Happening } from '../../../rules/chronicle/read.ts';
import type { Delivery } from '../../../rules/record.ts';
import { clockText } from '../../wording.ts';
import type { Debugger } from '../debugger.ts';

export interface Props {
  readonly tool: Debugger;
}

/** A moment, which a click goes to. */
export function When({ tool, tick }: Props & { readonly tick: number }): JSX.Element {
  const { oldest, newest } = tool.host.timeline;
  const held = tick >= oldest && tick <= newest;
  return (
    <button
      class="when"
      disabled={!held}
      aria-current={tick === tool.game.tick}
      title={held ? `Go to tick ${tick}` : `Tick ${tick} is no longer in the history`}
      onClick={() => tool.transport.seek(tick)}
    >
      {clockText(tick)}
    </button>
  );
}

/** An entity, which a click inspects. */
export function Who({ tool, entity, name }: Props & { readonly entity: Entity; readonly name: string }): JSX.Element {
  return (
    <button class="who" disabled={!tool.game.world.exists(entity)} onClick={() => tool.inspect(entity)}>
      {name}
    </button>
  );
}

interface WhyProps extends Props {
  readonly of: Delivery | Happening | undefined;
  readonly children: ComponentChildren;
}

/** Words that a click asks why of. With nothing to ask of, they are plain. */
export function AskWhy({ tool, of, children }: WhyProps): JSX.Element {
  if (!of) return <>{children}</>;
  return (
    <button title="Ask why" onClick={() => tool.ask(of)}>
      {children}
    </button>
  );
}

export function Note({ children }: { readonly children: ComponentChildren }): JSX.Element {
  return <p class="note">{children}</p>;
}
