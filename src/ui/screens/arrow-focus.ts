const STEPS: Readonly<Record<string, readonly [down: number, across: number] | undefined>> = {
  ArrowDown: [1, 0],
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
};

/** Up and down go between the elements marked `data-row`, and left and right along one. */
export function moveFocus(root: HTMLElement, event: KeyboardEvent): void {
  const [down, across] = STEPS[event.code] ?? [0, 0];
  const focused = document.activeElement;
  // In a field of text, left and right move the caret.
  if (!down && (!across || focused instanceof HTMLInputElement)) return;
  event.preventDefault();
  const rows = [...root.querySelectorAll('[data-row]')].map((row) => [
    ...row.querySelectorAll<HTMLElement>('button, input:not([hidden])'),
  ]);
  const row = rows.findIndex((stops) => stops.some((stop) => stop === focused));
  if (row < 0) return rows.at(0)?.at(0)?.focus();
  const stops = rows.at((row + down) % rows.length) ?? [];
  stops.at(down ? 0 : (stops.findIndex((stop) => stop === focused) + across) % stops.length)?.focus();
}
