import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { colourOfStimulus } from '../../drawing/palette.ts';
import { deliveryHistogram, nameMatchesFilter } from '../../filter.ts';
import { clockText } from '../../format.ts';
import type { DebuggerProps } from './parts.tsx';

const BARS = 180;
/** Ticks between recounts of the histogram while the game is playing. */
const STALE_TICKS = 30;

/** The scrub bar, with a histogram of the deliveries that pass the filter and a diamond for each happening. */
export function TimelineTrack({ tool }: DebuggerProps): JSX.Element {
  const { host, filter, transport, game } = tool;
  const { oldest, newest } = host.timeline;
  const last = host.timeline.momentAt(newest);
  const growth = Math.floor(newest / STALE_TICKS);
  const bars = useMemo(
    () => deliveryHistogram(host.timeline, filter, BARS),
    [filter, growth, transport.paused && last],
  );
  const tallest = Math.log1p(Math.max(1, ...bars.map(({ count }) => count)));
  const left = (tick: number): string => `${(100 * (tick - oldest)) / Math.max(1, newest - oldest)}%`;
  const happenings = useMemo(() => tool.happenings(), [last]).filter(
    ({ tick, exact }) => tick >= oldest && nameMatchesFilter(filter, exact),
  );
  return (
    <div class="track">
      <time>{clockText(oldest)}</time>
      <div class="lane">
        <svg viewBox={`0 -1 ${BARS} 1`} preserveAspectRatio="none" aria-hidden="true">
          {bars.map(({ count, stimulus }, index) => {
            const height = Math.log1p(count) / tallest;
            const fill = count > 0 && colourOfStimulus(game.world, stimulus);
            return fill && <rect key={index} x={index} y={-height} width="0.7" height={height} fill={fill} />;
          })}
        </svg>
        <i class="future" style={{ left: left(game.tick) }} />
        {transport.mark !== undefined && <i class="marked" style={{ left: left(transport.mark) }} />}
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext={clockText(game.tick)}
          min={oldest}
          max={newest}
          value={game.tick}
          onPointerDown={() => (transport.paused = true)}
          onInput={({ currentTarget }) => transport.seek(currentTarget.valueAsNumber)}
        />
        {happenings.map(({ number, tick, exact }) => (
          <button
            key={number}
            class="happening"
            style={{ left: left(tick) }}
            title={exact}
            tabIndex={-1}
            onClick={() => transport.seek(tick)}
          />
        ))}
      </div>
      <time>{clockText(newest)}</time>
    </div>
  );
}
