import type { JSX } from 'preact';
import { Note, type DebuggerProps } from './parts.tsx';

export function SystemsTab({ tool: { profiler } }: DebuggerProps): JSX.Element {
  if (profiler.tickCount === 0) return <Note>No tick has been played since the overlay was opened.</Note>;
  const total = profiler.total();
  return (
    <table class="timings">
      <tr>
        <th>last {profiler.tickCount} ticks</th>
        <th>mean ms</th>
        <th>worst ms</th>
      </tr>
      {[total, ...profiler.systems()].map(({ name, mean, worst }) => (
        <tr key={name}>
          <td>{name}</td>
          <td>{mean.toFixed(2)}</td>
          <td>{worst.toFixed(1)}</td>
          <td class="rest">
            <i style={{ width: `${(100 * mean) / total.mean || 0}%` }} />
          </td>
        </tr>
      ))}
    </table>
  );
}
