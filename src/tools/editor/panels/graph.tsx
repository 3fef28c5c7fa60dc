import type { Point } from '@dagrejs/dagre';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { nameOfItem } from '../../../content/edit/editor-model.ts';
import { NODE_HEIGHT, layOutClusters } from './graph-layout.ts';
import { clickSubject, type EditorPanelProps } from './parts.tsx';

const KINDS = { controls: 'controls', when: 'sets off', if: 'is tested by', does: 'acts on' };

/** Returns an SVG path through the points, with rounded corners. */
function pathThrough(points: readonly Point[]): string {
  const [first, ...others] = points;
  const bends = others.slice(0, -1).map(({ x, y }, index) => {
    const next = others[index + 1];
    return index === others.length - 2
      ? `Q${x} ${y} ${next.x} ${next.y}`
      : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return `M${first.x} ${first.y}${bends.join('') || `L${others[0].x} ${others[0].y}`}`;
}

/** Draws the trap network and the events. A click on a node selects it, or links it while the Link tool is active. */
export function WiringGraph({ workspace, model }: EditorPanelProps): JSX.Element {
  const clusters = useMemo(() => layOutClusters(model), [model]);
  const root = useRef<HTMLDivElement>(null);
  useEffect(
    () => root.current?.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    [workspace.selection.at(0)?.key],
  );
  return (
    <div class="wiring" ref={root}>
      <p class="help">
        {Object.entries(KINDS).map(([kind, words]) => (
          <span key={kind}>
            <svg width="30" height="10">
              <marker
                id={`head-${kind}`}
                viewBox="0 0 6 6"
                refX="6"
                refY="3"
                markerWidth="5"
                markerHeight="5"
                orient="auto"
              >
                <path class={`head by-${kind}`} d="M0 0L6 3L0 6z" />
              </marker>
              <path class={`wire by-${kind}`} d="M2 5H28" marker-end={`url(#head-${kind})`} />
            </svg>
            {words}
          </span>
        ))}
        {clusters.length === 0 && 'Nothing is wired yet. Link by Controls, or add an event under Things.'}
      </p>
      {clusters.map(({ width, height, nodes, wires }) => (
        <svg key={nodes[0].subject.set + nodes[0].subject.key} width={width} height={height}>
          {wires.map(
            ({ kind, points }, index) =>
              points.length > 1 && (
                <path key={index} class={`wire by-${kind}`} d={pathThrough(points)} marker-end={`url(#head-${kind})`} />
              ),
          )}
          {nodes.map(({ subject, detail, x, y, width: across }) => (
            <g
              key={subject.set + subject.key}
              class={`node of-${subject.set}`}
              role="button"
              aria-label={nameOfItem(subject)}
              aria-pressed={workspace.isSelected(subject)}
              transform={`translate(${x - across / 2} ${y - NODE_HEIGHT / 2})`}
              onClick={({ shiftKey }) => clickSubject(workspace, subject, shiftKey)}
              onDblClick={() => workspace.selectAndFrame(subject)}
            >
              <rect width={across} height={NODE_HEIGHT} rx={subject.set === 'entities' ? 2 : 9} />
              <text x="8" y="14">
                {nameOfItem(subject)}
              </text>
              <text x="8" y="28" class="faint">
                {detail}
              </text>
            </g>
          ))}
        </svg>
      ))}
    </div>
  );
}
