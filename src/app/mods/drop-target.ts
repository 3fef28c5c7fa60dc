import { showDropHint } from '../../ui/modding/drop-hint.tsx';

/** Accepts files that are dropped anywhere on the page. By default the browser would leave the game to show them. */
export function acceptDrops(root: HTMLElement, onDrop: (files: File[]) => void): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showDropHint(root, true);
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget === null && showDropHint(root, false));
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showDropHint(root, false);
    onDrop([...(event.dataTransfer?.files ?? [])]);
  });
}
