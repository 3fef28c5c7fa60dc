import type { JSX } from 'preact';

export function Divider(): JSX.Element {
  return (
    <svg class="rule" viewBox="0 -5 240 10" aria-hidden="true">
      <path d="M0 0L106-.7V.7ZM240 0L134-.7V.7ZM120-4.5L125 0 120 4.5 115 0ZM110-1.6L111.6 0 110 1.6 108.4 0ZM130-1.6L131.6 0 130 1.6 128.4 0Z" />
    </svg>
  );
}
