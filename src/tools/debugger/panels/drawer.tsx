import type { JSX } from 'preact';
import { NOBODY } from '../../../ecs/index.ts';
import { NO_FILTER } from '../../filter.ts';
import { namesIn } from '../../forms.ts';
import { DEBUGGER_TABS, type DebuggerTab } from '../debugger.ts';
import { ChangesTab } from './changes-tab.tsx';
import { ChronicleTab } from './chronicle-tab.tsx';
import { ConsoleTab } from './console-tab.tsx';
import { DeliveriesTab } from './deliveries-tab.tsx';
import { FieldTab } from './field-tab.tsx';
import { KeysTab } from './keys-tab.tsx';
import type { DebuggerProps } from './parts.tsx';
import { SystemsTab } from './systems-tab.tsx';
import { WhyTab } from './why-tab.tsx';
import './drawer.css';

const PAGES: Readonly<Record<DebuggerTab, (props: DebuggerProps) => JSX.Element>> = {
  Why: WhyTab,
  Deliveries: DeliveriesTab,
  Changes: ChangesTab,
  Field: FieldTab,
  Chronicle: ChronicleTab,
  Systems: SystemsTab,
  Console: ConsoleTab,
  Keys: KeysTab,
};

function Filters({ tool }: DebuggerProps): JSX.Element {
  const { scope } = tool.host.mission;
  const { stimulus, entity } = tool.filter;
  return (
    <div class="filters">
      <select
        aria-label="Filter by stimulus"
        value={stimulus}
        onInput={({ currentTarget }) => (tool.filter = { ...tool.filter, stimulus: Number(currentTarget.value) })}
      >
        <option value={NOBODY}>any stimulus</option>
        {namesIn(scope, 'types', ['Stimulus']).map((name) => (
          <option key={name} value={scope.type(scope.keys('types').get(name) ?? name).entity}>
            {name}
          </option>
        ))}
      </select>
      <input
        aria-label="Filter by entity"
        placeholder="any entity"
        spellcheck={false}
        value={entity}
        onInput={({ currentTarget }) => (tool.filter = { ...tool.filter, entity: currentTarget.value })}
      />
      {(stimulus !== NOBODY || entity !== '') && (
        <button aria-label="Clear the filters" onClick={() => (tool.filter = NO_FILTER)}>
          ×
        </button>
      )}
    </div>
  );
}

export function Drawer({ tool }: DebuggerProps): JSX.Element {
  const Page = PAGES[tool.tab];
  return (
    <section class={tool.folded ? 'panel drawer folded' : 'panel drawer'} aria-label="Debugger">
      <header>
        <div role="tablist">
          {DEBUGGER_TABS.map((tab) => (
            <button key={tab} role="tab" aria-selected={tab === tool.tab} onClick={() => tool.show(tab)}>
              {tab}
            </button>
          ))}
        </div>
        <Filters tool={tool} />
        <button class="folder" aria-expanded={!tool.folded} onClick={() => (tool.folded = !tool.folded)}>
          {tool.folded ? 'unfold' : 'fold'}
        </button>
      </header>
      <div role="tabpanel" aria-label={tool.tab} key={tool.tab}>
        {!tool.folded && <Page tool={tool} />}
      </div>
    </section>
  );
}
