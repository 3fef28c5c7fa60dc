import type { ComponentChildren, JSX } from 'preact';
import type { Entity } from '../../../ecs/index.ts';
import type { Happening } from '../../../rules/chronicle/read.ts';
import type { Delivery } from '../../../rules/record.ts';
import { clockText } from '../../format.ts';
import type { Debugger } from '../debugger.ts';

export interface DebuggerProps {
  readonly tool: Debugger;
}

/** Shows a tick's time. A click seeks to that tick. */
export function TickButton({ tool, tick }: DebuggerProps & { readonly tick: number }): JSX.Element {
  const { oldest, newest } = tool.host.timeline;
  const isInHistory = tick >= oldest && tick <= newest;
  return (
    <button
      class="when"
      disabled={!isInHistory}
      aria-current={tick === tool.game.tick}
      title={isInHistory ? `Go to tick ${tick}` : `Tick ${tick} is no longer in the history`}
      onClick={() => tool.transport.seek(tick)}
    >
      {clockText(tick)}
    </button>
  );
}

/** Shows an entity's name. A click inspects the entity. */
export function EntityButton({
  tool,
  entity,
  name,
}: DebuggerProps & { readonly entity: Entity; readonly name: string }): JSX.Element {
  return (
    <button class="who" disabled={!tool.game.world.exists(entity)} onClick={() => tool.inspect(entity)}>
      {name}
    </button>
  );
}

interface WhyProps extends DebuggerProps {
  readonly of: Delivery | Happening | undefined;
  readonly children: ComponentChildren;
}

/** Opens the Why tab for a delivery or a happening on a click. Without one, it is plain text. */
export function WhyButton({ tool, of, children }: WhyProps): JSX.Element {
  if (!of) return <>{children}</>;
  return (
    <button title="Ask why" onClick={() => tool.askWhy(of)}>
      {children}
    </button>
  );
}

export function Note({ children }: { readonly children: ComponentChildren }): JSX.Element {
  return <p class="note">{children}</p>;
}
